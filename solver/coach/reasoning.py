"""Deduces as a person would: the simplest technique first, and no fact that the conclusion does not need."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from patchlens.solver.coach.knowledge import Fact, Knowledge, serials
from patchlens.solver.deadline import Deadline
from patchlens.solver.masks import Mask

Plan = list[Fact]  # each follows from those before it; the last is a patch or a dead end
Technique = Callable[[Knowledge], list[Fact]]

PLAIN: tuple[Technique, ...] = (Knowledge.sole_cells, Knowledge.shared_cells)
FACT = 3  # forced moves
SHORTLIST = 8  # of the arguments that are at hand at once, only so many are weighed against each other


class Outlook(NamedTuple):
    """The ways on from a position, by the simplest techniques that give any."""

    plans: list[Plan]  # none where logic stops
    sweeps: int  # how often a technique was tried all over the board and gave no patch


def every_technique(possible: set[Mask], deadline: Deadline) -> tuple[Technique, ...]:
    """Candidates in `possible` belong to a solution, so no time is spent on refuting them."""
    return *PLAIN, partial(failing_at_once, possible, deadline), partial(failing_in_time, possible, deadline)


def look_ahead(
    known: Knowledge, techniques: Sequence[Technique], deadline: Deadline, opening: Technique | None = None
) -> Outlook:
    """An `opening` is tried once, before the simpler techniques."""
    since, trial, sweeps = next(serials), known.copy(), 0
    if opening:
        trial.learn_round(opening(trial))
    while not (goals := trial.conclusions()):
        deadline.check()
        for technique in techniques:
            sweeps += 1
            if facts := technique(trial):
                break
        else:
            return Outlook([], sweeps)
        trial.learn_round(facts)
    return Outlook([_grounds(goal, since) for goal in goals], sweeps)


def _grounds(goal: Fact, since: int) -> Plan:
    """A fact and all that it rests on, back to a serial number, in order."""
    seen: set[Fact] = set()
    pending = [goal]
    while pending:
        if (fact := pending.pop()).serial > since and fact not in seen:
            seen.add(fact)
            pending += fact.causes
    return sorted(seen, key=lambda fact: fact.serial)


def trimmed(known: Knowledge, plan: Plan, deadline: Deadline) -> Plan:
    """Without the facts, and the forced moves, that the rest can do without."""
    if len(plan) == 1:
        return plan
    moments = [known.copy()]
    for fact in plan[:-2]:
        moments.append(moments[-1].copy())
        moments[-1].learn(fact)
    kept = plan[-1:]
    for fact, before in zip(plan[-2::-1], moments[::-1], strict=True):
        deadline.check()
        if not before.follows(kept):
            kept.insert(0, fact)
    trial = known.copy()
    for index, fact in enumerate(kept):
        if places := [place for place in fact.ruled_out if place in trial.left[fact.clue]]:
            supposed, chain = trial.supposing(fact.clue, places[0]), fact.chain
            if len(chain) > 1 and not supposed.copy().follows(chain):  # a fact found beside it has ended it sooner
                chain, *_ = *_dead_ends(supposed.copy(), deadline, _all_moves), chain
            chain = trimmed(supposed, chain, deadline)
            kept[index] = replace(fact, cells=places[0], alike=tuple(places[1:]), chain=chain)
        trial.learn(fact)
    return kept


def merged(plan: Plan, trial: Knowledge | None = None) -> Plan:
    """A run of cells that one clue alone reaches is one fact, and so is the fit that follows from it.

    Forced moves need their `trial`, where a clue that reaches a cell also takes those on the way. Two moves are joined
    only if the rest of the plan still follows: the first may be what keeps the rivals from the second cell, and a clue
    that has no room for both cells takes none on the way.
    """
    facts: Plan = []
    before = trial and trial.copy()  # it knows all but the last of `facts`
    for index, fact in enumerate(plan):
        if facts and (facts[-1].kind, facts[-1].clue) == ("reach", fact.clue) and fact.kind in ("fit", "reach"):
            sole = facts[-1].cells | fact.sole
            both = replace(fact, sole=sole) if fact.places else replace(fact, cells=fact.cells | sole)
            if not before or before.copy().follows([both, *plan[index + 1 :]]):
                facts[-1] = both
                continue
        if before and facts:
            before.learn(facts[-1])
        facts.append(fact)
    return facts


def length(plan: Plan) -> int:
    """How much there is to follow. A fact of its own is more to keep in mind than a forced move."""
    return sum(FACT + len(fact.chain[1:]) for fact in plan)


def _doubtful(known: Knowledge, clue: int, possible: set[Mask], deadline: Deadline) -> Iterator[tuple[Mask, Knowledge]]:
    for place in known.left[clue]:
        deadline.check()
        if place not in possible:
            yield place, known.supposing(clue, place)


def failing_at_once(possible: set[Mask], deadline: Deadline, known: Knowledge) -> list[Fact]:
    """Places that strand a cell, leave a clue no room or spoil a pocket. Those that fail alike are one fact."""
    facts = []
    for clue in known.left:
        since = next(serials)
        groups: defaultdict[tuple[int, Mask], dict[Mask, Fact]] = defaultdict(dict)
        for place, trial in _doubtful(known, clue, possible, deadline):
            for end in trial.dead_ends() or trial.pockets():
                groups[end.clue, end.cells][place] = end
        unmet = {place for group in groups.values() for place in group}
        while unmet:
            group = max(groups.values(), key=lambda group: len(unmet.intersection(group)))
            first, *alike = group
            causes = _earlier(group.values(), since)
            facts.append(Fact("refuted", clue, first, causes, [group[first]], alike=tuple(alike)))
            unmet.difference_update(group)
    return facts


def failing_in_time(possible: set[Mask], deadline: Deadline, known: Knowledge) -> list[Fact]:
    """Those, and the places whose forced moves come to a dead end."""
    facts = failing_at_once(possible, deadline, known)
    settled = possible.union(*(fact.ruled_out for fact in facts))
    for clue in known.left:
        since = next(serials)
        for place, trial in _doubtful(known, clue, settled, deadline):
            if chains := _dead_ends(trial, deadline, _all_moves):
                facts.append(Fact("refuted", clue, place, _earlier(chains[0], since), chains[0]))
    return facts


def _earlier(links: Iterable[Fact], since: int) -> list[Fact]:
    return list(dict.fromkeys(cause for link in links for cause in link.causes if cause.serial < since))


def _simplest_moves(known: Knowledge) -> list[Fact]:
    return known.conclusions() or known.sole_cells() or known.shared_cells()


def _all_moves(known: Knowledge) -> list[Fact]:
    fits = known.conclusions()  # found first, as a chain is told in the order in which its facts were found
    return fits + [fact for technique in PLAIN for fact in technique(known) if len(known.left[fact.clue]) > 1]


def _dead_ends(trial: Knowledge, deadline: Deadline, moves: Technique) -> list[Plan]:
    """The chains of forced moves to the first dead ends that show, the shortest first. It uses `trial` up."""
    since = next(serials)
    while not (ends := trial.dead_ends()) and (facts := moves(trial)):
        deadline.check()
        trial.learn_round(facts)
    return sorted((_grounds(end, since) for end in ends), key=len)


def refutations(known: Knowledge, deadline: Deadline) -> list[Plan]:
    """The shortest ways that were found from a position with no solution to a dead end."""
    if ends := known.dead_ends():
        return [[end] for end in ends[:SHORTLIST]]
    found = [_dead_ends(known.copy(), deadline, moves)[:SHORTLIST] for moves in (_simplest_moves, _all_moves)]
    plans = [trimmed(known, plan, deadline) for some in found for plan in some]
    if not plans:
        return [[pocket] for pocket in known.pockets()[:1]] or _by_cases(known, deadline)
    plans = [merged(plan, known) for plan in plans]
    fewest = min(map(len, plans))
    return [plan for plan in plans if len(plan) == fewest]


def _by_cases(known: Knowledge, deadline: Deadline) -> list[Plan]:
    trial, facts = known.copy(), list[Fact]()
    while not (facts and facts[-1].ends):
        if not (plans := look_ahead(trial, every_technique(set(), deadline), deadline).plans):
            return []
        for fact in min(plans, key=length):
            trial.learn(fact)
            facts.append(fact)
    return [merged(trimmed(known, facts, deadline), known)]
