from games.leagues.members.claims import join_league as join_league
