"""What the original game and its d20 conversion share: a school, five parameters, resistance and hourly recovery."""

from abc import abstractmethod
from collections.abc import Iterable, Iterator, Mapping
from fractions import Fraction
from typing import TypeVar

from spellforge.core.breakdown import Breakdown
from spellforge.core.face import CardFace
from spellforge.core.fields import Choice, Choices, Field, Number, options
from spellforge.core.form import Values
from spellforge.core.roles import Role
from spellforge.core.wording import listed
from spellforge.ledger.pool import Recovery, Shape
from spellforge.systems import parameters
from spellforge.systems.contract import Casting, Fact, Section, System
from spellforge.systems.fifth_age.schools import ALL, School, school_options
from spellforge.systems.parameters import Scale, SharedRules
from spellforge.systems.quote import Quote, Reason
from spellforge.systems.scene import Scene, Turn

PARAMETERS = "The five parameters · cost and difficulty"
ALL_SCHOOLS = school_options(ALL)
RESISTANCE = Number(
    "resistance",
    "Resistance",
    0,
    help="Points spent to overcome the target. They raise the cost and never the difficulty.",
    quick=True,
    span=(0, 15),
    words=lambda points: "Cost only" if points else "None",
)
OUTCOME = Choice("outcome", "Outcome", "success", options=options("success", "failure"))


Rules = TypeVar("Rules", bound=SharedRules)


class ParameterMagic(System[Rules]):
    mana = "points"
    first_design = {"invocation": 4, "range": 2, "area": 1, "duration": 1, "effect": 2}

    @abstractmethod
    def scales(self, scene: Scene | None) -> tuple[Scale, ...]: ...

    @abstractmethod
    def known_schools(self, scene: Scene) -> tuple[str, ...]: ...

    @abstractmethod
    def pool_for(self, school: str) -> str: ...

    def difficulty(self, values: Values, scales: tuple[Scale, ...]) -> Breakdown:
        return parameters.difficulty(values, self.cite("difficulty"), scales)

    def shape(self, label: str, maximum: int) -> Shape:
        return Shape(label, maximum, Recovery(Fraction(self.rules.recovery_per_hour)))

    def school_field(self, key: str, schools: Mapping[str, School], scene: Scene | None) -> Choices:
        """A house rule that allows fewer takes none from a caster who has them already."""
        most = max(self.rules.most_schools, len(scene.character.values.get(key, ())) if scene else 0)
        return Choices(key, key.capitalize(), options=school_options(schools), most=most)

    def magic_sections(self, scene: Scene, maxima: Mapping[str, Breakdown]) -> tuple[Section, ...]:
        pools = (Fact(scene.character.pools[key].shape.label, str(one.total), one) for key, one in maxima.items())
        schools = (Fact(key.capitalize(), ALL[key].domain) for key in self.known_schools(scene))
        return (
            Section("Magic", (*pools, Fact("Recovery", f"{self.rules.recovery_per_hour} an hour"))),
            Section("Schools and spheres", tuple(schools)),
        )

    def spell_fields(self, values: Values, scene: Scene | None) -> Iterator[Field]:
        own = self.known_schools(scene) if scene else ()
        own_first = tuple(sorted(ALL_SCHOOLS, key=lambda option: option.key not in own))
        about = "\n".join(f"{key.capitalize()}: {ALL[key].domain.lower()}" for key in own)
        yield Choice("school", "School", own_first[0].key, help=about, options=own_first, role=Role.SCHOOL)
        for scale in self.scales(scene):
            yield scale.field(default=1, group=PARAMETERS)

    def cast_fields(self, values: Values, scene: Scene | None) -> Iterable[Field]:
        return RESISTANCE, OUTCOME

    def cast_variants(self, scene: Scene) -> Iterable[tuple[str, Values]]:
        return (("Failed", {"outcome": "failure"}),)

    def quote(self, casting: Casting, scene: Scene | None) -> Quote:
        values, scales = casting.values, self.scales(scene)
        difficulty = self.difficulty(values, scales)
        cost = difficulty
        if values["resistance"]:
            cost = cost.add(values["resistance"], "Resistance", self.cite("resistance"))
        pool = self.pool_for(values["school"])
        lacks_pool = scene is not None and pool not in scene.character.pools
        return Quote(
            cost=cost,
            pool=pool,
            draws={} if lacks_pool else None,
            difficulty=difficulty,
            standing=parameters.standing(difficulty.total),
            reasons=self._refusals(scene, values["school"], pool, cost.total) if scene else (),
            takes=parameters.seconds_of("invocation", values, scales),
            lasts=parameters.seconds_of("duration", values, scales),
        )

    def cast(self, turn: Turn, casting: Casting, quote: Quote) -> None:
        for pool, points in quote.drawn.items():
            turn.spend(pool, points)
        turn.record.outcome = casting.values["outcome"]
        name = casting.name or casting.values["school"].capitalize()
        turn.say(f"{'casts' if turn.record.outcome == 'success' else 'fails'} {name}", name)

    def face(self, values: Values, scene: Scene | None) -> CardFace:
        school, scales = values["school"], self.scales(scene)
        total = self.difficulty(values, scales).total
        step = values["invocation"] - 1
        return CardFace(
            badge=str(total),
            least_cost=total,
            subtitle=school.capitalize(),
            stats=parameters.card_stats(values, total, scales),
            footnote=f"Take {scales[0].words(step).lower()}: costs {total - 1}" if step else "",
            look=ALL[school].look,
        )

    def _refusals(self, scene: Scene, school: str, pool: str, cost: int) -> tuple[Reason, ...]:
        reasons = []
        if school not in (own := self.known_schools(scene)):
            text = f"{scene.character.name} has {listed(map(str.capitalize, own))}, and not {school.capitalize()}."
            reasons.append(Reason(text, self.cite("access")))
        if pool in scene.character.pools and (short := scene.shortfall(pool, cost, self.cite("payment"))):
            reasons.append(short)
        return tuple(reasons)
