"""Self-play that looks one turn ahead at every decision.

Each promising action is tried against the moves that the others really made, and the net values what follows.
Those values teach the policy about all the actions at once, free of the luck of the rest of the game; their
mean, with a trace of later surprises, teaches the winning chance. Near the game's end the look-ahead goes on
to the result, which for two players of the base game is the solver's.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sushigo.net.forward import Net, Work, best_action, draw_action, evaluate, head_of, net_action, policy
from sushigo.net.inputs import RACES, place_of, round_of
from sushigo.search.solver.outcomes import tabulate
from sushigo.sim.bits import bit_count, lowest_bit
from sushigo.sim.engine import deal, legal, next_seat, step
from sushigo.sim.jit import helper, inline, kernel
from sushigo.sim.rng import below, uniform
from sushigo.sim.state import MAX_SEATS, PICK, STATE, State, States, copy_state
from sushigo.train.endgame import Solver, new_solver, solved_chance
from sushigo.train.samples import (
    MOST_A_GAME,
    OUTLOOK,
    ROUND_END,
    TURN_START,
    WITHIN_TURN,
    Hyperparameters,
    Sample,
    Samples,
)

_MOST_A_STEP = 4 * MAX_SEATS
_PLAYED_OUT = 2  # with so few cards left in the game, the look-ahead plays them


class Scratch(NamedTuple):
    before: States
    """The position before each decision of a step."""
    trial: States
    solver: Solver


def new_scratch(solved_cards: int = 0) -> Scratch:
    """Room for one thread. Only a duel of the base game can have `solved_cards`."""
    return Scratch(np.zeros(_MOST_A_STEP, STATE), np.zeros(2, STATE), new_solver(solved_cards))


@inline
def _starts_turn(s: State, seat: int) -> bool:
    return bool(s.stage[seat] == PICK and s.left > 1)


@helper
def _add_outlook(s: State, seat: int, work: Work, share: float, outlook: NDArray[np.float32]) -> None:
    for other in range(s.players):
        place = place_of(s, seat, other)
        outlook[place] += share * work.win[other]
        outlook[MAX_SEATS + place] += share * work.points[other]


@helper
def _note(net: Net, s: State, seat: int, work: Work, sample: Sample) -> None:
    """Start a sample with what the net sees and predicts."""
    evaluate(net, s, seat, work)
    seen, kept = work.inputs, sample.inputs
    kept.count = seen.count
    for i in range(seen.count):
        kept.rows[i], kept.values[i] = seen.rows[i], seen.values[i]
    for place in range(MAX_SEATS):
        kept.banked[place], sample.present[place] = seen.banked[place], 0
        for race in range(RACES):
            kept.prizes[race, place] = seen.prizes[race, place]
    for action in range(len(seen.gain)):
        kept.gain[action], sample.advantage[action] = seen.gain[action], 0
    for i in range(OUTLOOK):
        sample.predicted[i] = sample.target[i] = 0
    for other in range(s.players):
        sample.present[place_of(s, seat, other)] = 1
    _add_outlook(s, seat, work, 1.0, sample.predicted)
    sample.seat, sample.head, sample.sharpness = seat, head_of(s.stage[seat]), work.sharpness
    sample.kind, sample.tried, sample.weight, sample.action, sample.final = ROUND_END, 0, 0, 0, 0


@helper
def _decide(net: Net, s: State, seat: int, hyper: Hyperparameters, work: Work, sample: Sample) -> None:
    """Choose an action, and the others that are worth a look: the poorer one seems, the less often."""
    _note(net, s, seat, work, sample)
    policy(s, seat, work, hyper.temperature)
    choices = legal(s, seat)
    sample.kind = TURN_START if _starts_turn(s, seat) else WITHIN_TURN
    sample.action = draw_action(s, choices, work)
    best = work.worth[best_action(choices, work)]
    explored = below(s, bit_count(choices)) if uniform(s) < hyper.exploration else -1
    while choices:
        action = lowest_bit(choices)
        choices &= choices - 1
        sample.policy[action] = work.policy[action]
        if uniform(s) < max(0.25, 1.5 + 0.5 * (work.worth[action] - best)):
            sample.tried |= 1 << action
        if explored == 0:
            sample.action = action
        explored -= 1


@helper
def _play_on(net: Net, s: State, seat: int, work: Work, later: Samples) -> None:
    """Finish the turn: `later` holds what others chose in the same step, and the net chooses the rest."""
    for i in range(len(later)):
        if later[i].seat != seat:
            step(s, later[i].seat, later[i].action)
    while s.waiting and (not _starts_turn(s, seat) or (round_of(s) == 2 and s.left <= _PLAYED_OUT)):
        mover = next_seat(s)
        step(s, mover, net_action(net, s, mover, work, 0.0))


@helper
def _look_ahead(
    net: Net, s: State, scratch: Scratch, hyper: Hyperparameters, work: Work, decided: Samples
) -> None:
    """Value each tried action of `decided[0]`, which was made in `s`."""
    sample, trial = decided[0], scratch.trial[0]
    seat, choices, total = sample.seat, sample.tried, 0.0
    doubt = sample.predicted[0] * (1 - sample.predicted[0])
    points_a_win = hyper.win_weight / (min(sample.sharpness, 0.5) * (doubt + 0.05))
    margin_weight = 1 - hyper.win_weight * doubt / (doubt + 0.05)
    sample.weight = (doubt + 0.05) / 0.3
    while choices:
        action = lowest_bit(choices)
        choices &= choices - 1
        copy_state(trial, s)
        step(trial, seat, action)
        _play_on(net, trial, seat, work, decided[1:])
        evaluate(net, trial, seat, work)
        sample.final = trial.over
        if trial.waiting and round_of(trial) == 2 and trial.left <= scratch.solver.cards:
            work.win[seat] = solved_chance(trial, seat, scratch.solver)
            work.win[1 - seat], sample.final = 1 - work.win[seat], 1
        _add_outlook(s, seat, work, sample.policy[action], sample.target)
        total += sample.policy[action]
        margin = 0.0
        for other in range(s.players):
            margin += (work.points[seat] - work.points[other]) / (s.players - 1)
        sample.advantage[action] = points_a_win * work.win[seat] + margin_weight * margin
    for i in range(OUTLOOK):
        sample.target[i] /= total


@kernel
def study_step(
    net: Net,
    s: State,
    hyper: Hyperparameters,
    work: Work,
    scratch: Scratch,
    samples: Samples,
    count: int,
) -> int:
    """Decide for every waiting seat until the step resolves, adding to the first `count` samples."""
    first, step_number = count, s.step
    while s.step == step_number:
        seat = next_seat(s)
        copy_state(scratch.before[count - first], s)
        _decide(net, s, seat, hyper, work, samples[count])
        step(s, seat, samples[count].action)
        count += 1
    for i in range(first, count):
        _look_ahead(net, scratch.before[i - first], scratch, hyper, work, samples[i:count])
    return count


@kernel
def note_round_end(net: Net, s: State, seat: int, work: Work, samples: Samples, count: int) -> int:
    """Add a sample for the pause between two rounds."""
    _note(net, s, seat, work, samples[count])
    return count + 1


@kernel
def back_up(samples: Samples, trace: float, alternates: bool, players: int) -> None:
    """Add to each target of one game a share of what surprised the net afterwards, up to the next deal."""
    for seat in range(players):
        following = -1
        for i in range(len(samples) - 1, -1, -1):
            sample = samples[i]
            if sample.seat != seat:
                continue
            if following >= 0 and sample.kind == ROUND_END:
                _copy_across_deal(samples[following], sample, alternates and players > 2)
            elif following >= 0 and samples[following].kind == TURN_START and not sample.final:
                for k in range(OUTLOOK):
                    sample.target[k] += trace * (
                        samples[following].target[k] - samples[following].predicted[k]
                    )
            if sample.kind != WITHIN_TURN:
                following = i


@helper
def _copy_across_deal(dealt: Sample, paused: Sample, mirrored: bool) -> None:
    """A round's end is worth what the next deal is. When passing turns round, so does the order of places."""
    source = MAX_SEATS - 1 if mirrored else 1
    paused.target[0], paused.target[MAX_SEATS] = dealt.target[0], dealt.target[MAX_SEATS]
    for place in range(1, MAX_SEATS):
        if paused.present[place]:
            while not dealt.present[source]:
                source += -1 if mirrored else 1
            paused.target[place] = dealt.target[source]
            paused.target[MAX_SEATS + place] = dealt.target[MAX_SEATS + source]
            source += -1 if mirrored else 1


@kernel
def play_games(
    net: Net, games: States, hyper: Hyperparameters, work: Work, scratch: Scratch, samples: Samples
) -> int:
    """Play `games` in order while `samples` has room, and return the number of samples made."""
    count = 0
    for game in range(len(games)):
        s, first = games[game], count
        if count + MOST_A_GAME > len(samples):
            break
        s.pause = 1
        while not s.over:
            if s.waiting == 0:
                for seat in range(s.players):
                    count = note_round_end(net, s, seat, work, samples, count)
                deal(s)
                if scratch.solver.cards and round_of(s) == 2:
                    copy_state(scratch.trial[0], s)
                    tabulate(net, scratch.trial, 0, work, scratch.solver.outcomes)
            elif _is_forced(s):
                step(s, next_seat(s), lowest_bit(legal(s, next_seat(s))))
            else:
                count = study_step(net, s, hyper, work, scratch, samples, count)
        back_up(samples[first:count], hyper.trace, s.alternate != 0, s.players)
    return count


@inline
def _is_forced(s: State) -> bool:
    """Whether the next decision is no choice and no start of a turn, so that it teaches nothing."""
    seat = next_seat(s)
    return bit_count(legal(s, seat)) == 1 and not _starts_turn(s, seat)
