LeagueEdit = PlayerInLeagues = None
