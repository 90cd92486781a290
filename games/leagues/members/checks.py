from games.leagues.members.names import checked_name as checked_name
