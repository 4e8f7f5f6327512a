"""PettingZoo and Gymnasium environments for the games, and the way from a trained policy to a live match.

Needs the `training` extra, and no server or database.
"""

from games.training.environment import env
from games.training.live import action_for, observe
from games.training.single import single_agent

__all__ = ["action_for", "env", "observe", "single_agent"]
