"""Train a small policy by self-play with NumPy alone, then try it against `easy`.

python examples/train_agent.py [UPDATES] [GAMES]
"""

import sys

import numpy as np

from sushigo import Game, Rules, bots
from sushigo.envs import BatchEnv, PolicyBot, observation_fields

RULES = Rules("base", players=2)
HIDDEN, LEARNING_RATE = 64, 0.005
FIELDS = observation_fields(RULES)
random = np.random.default_rng(0)
env = BatchEnv(256, RULES, seed=0, reward="margin")


def play(policy):
    """One game in each slot: every decision, and how much the lead grew after it."""
    observations, masks = env.reset()
    playing, final = np.ones(env.num_envs, bool), np.zeros(env.deciding.shape)
    steps = []
    while playing.any():
        actions = policy(observations, masks)
        games, seats = np.nonzero(playing[:, None] & env.deciding)
        steps.append([games, seats, *(array[games, seats] for array in (observations, masks, actions))])
        observations, masks, rewards, done = env.step(actions)
        final += rewards * playing[:, None]
        playing &= ~done
    games, seats, observations, masks, actions = map(np.concatenate, zip(*steps, strict=True))
    lead = observations[:, FIELDS["seat0.score"]] - observations[:, FIELDS["seat1.score"]]
    return observations, masks, actions, final[games, seats] - lead[:, 0]


class Agent:
    """One hidden layer, trained by REINFORCE with Adam."""

    def __init__(self):
        sample = play(lambda observations, masks: (masks * random.uniform(1, 2, masks.shape)).argmax(-1))[0]
        self.mean, self.scale = sample.mean(0, np.float32), sample.std(0, np.float32) + 0.5
        shapes = (env.observation_size, HIDDEN), (HIDDEN, env.action_count)
        self.weights = [random.normal(0, 0.05, shape).astype(np.float32) for shape in shapes]
        self.moments = [np.zeros((2, *shape), np.float32) for shape in shapes]

    def forward(self, observations, masks):
        inputs = (observations - self.mean) / self.scale
        hidden = np.maximum(inputs @ self.weights[0], 0)
        return inputs, hidden, np.where(masks, hidden @ self.weights[1], -np.inf)

    def best(self, observation, mask):
        return self.forward(observation, mask)[2].argmax(-1)

    def explore(self, observations, masks):
        return (self.forward(observations, masks)[2] + random.gumbel(size=masks.shape)).argmax(-1)

    def learn(self, observations, masks, actions, gains):
        inputs, hidden, logits = self.forward(observations, masks)
        chances = np.exp(logits - logits.max(1, keepdims=True))
        pull = -chances / chances.sum(1, keepdims=True)
        pull[np.arange(len(actions)), actions] += 1
        pull *= gains[:, None] / len(gains)
        gradients = inputs.T @ (pull @ self.weights[1].T * (hidden > 0)), hidden.T @ pull
        for weights, (mean, square), gradient in zip(self.weights, self.moments, gradients, strict=True):
            mean += 0.1 * (gradient - mean)
            square += 0.01 * (gradient**2 - square)
            weights += LEARNING_RATE * mean / (np.sqrt(square) + 1e-8)


def win_share(bot, rival, games):
    """Each deal is played from both seats."""
    wins = 0.0
    for number in range(games):
        game, seat, other = Game(RULES, seed=number // 2), number % 2, bots.make(rival, seed=number)
        while not game.over:
            for mover in game.waiting:
                game.play(mover, (bot if mover == seat else other).choose(game.view(mover)))
        winners = game.result().winners
        wins += (seat in winners) / len(winners)
    return wins / games


def main(updates=200, games=400):
    agent = Agent()
    for update in range(1, updates + 1):
        agent.learn(*play(agent.explore))
        if update % 50 == 0:
            print(f"{update * env.num_envs:,} games of self-play", flush=True)
    print(f"Share of {games} games won against easy: {win_share(PolicyBot(agent.best), 'easy', games):.1%}")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
