"""A player's statistics."""

from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.permissions import AllowAny
from rest_framework.request import Request

from games.leagues.access import visible_matches
from games.leagues.filters import AnyLeagueQuery, narrowed
from games.models import Match
from games.stats.players import Stats, player_stats
from games.stats.selection import Selection
from players.api.players import player_in_path
from players.core.api.answers import Reply, reply
from players.core.api.base import Resource
from players.core.api.openapi import documented


class StatsQuery(AnyLeagueQuery):
    ranked = serializers.BooleanField(required=False)
    dice = serializers.ChoiceField(Match.Dice.values, required=False)


class PlayerStats(Resource):
    @documented("getStats", query=StatsQuery, answer=Stats)
    @action(detail=True, permission_classes=[AllowAny])
    def stats(self, request: Request, id: str) -> Reply:
        """Read a player's statistics

        Over the finished matches that are not voided and that you may read. `three_man` is null
        unless your token acts for the player. The id may be `me`.
        """
        query, player = self.query(StatsQuery), player_in_path(self, id)
        own = self.viewer is not None and self.viewer.id in (player.id, player.host_id)
        matches = narrowed(visible_matches(self.viewer_id), query, self.viewer_id)
        matches = matches.filter(
            **{name: query[name] for name in query.keys() & {"ranked", "dice"}}
        )
        selection = Selection(player.id, self.viewer_id, matches)
        return reply(player_stats(player, selection, private_too=own))
