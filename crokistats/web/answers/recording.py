"""The requests that add a player, and that keep a game or a day's tallies."""

from crokistats.analysis.results import plain
from crokistats.players.rates import HIGHEST_RATE, LOWEST_RATE
from crokistats.web.club import games, members, sheets, tallies
from crokistats.web.club.folder import Folder
from crokistats.web.fields import Fields


def add_player(request: Fields, folder: Folder) -> members.Member:
    name = tallies.as_member_name(request.text("name"))
    return members.add_member(folder, name, request.number("rate", LOWEST_RATE, HIGHEST_RATE))


def keep_game(request: Fields, folder: Folder) -> object:
    """Keep a game, and return its score and the name of its file."""
    board = folder.board()
    game = games.game_in(request, folder, board)
    sheets.keep(game.sheet, folder)
    return plain(game.score(board)) | {"file": game.sheet.path.name}


def list_games(request: Fields, folder: Folder) -> list[games.ListedGame]:
    return games.games_in(folder)


def keep_tally(request: Fields, folder: Folder) -> object:
    sheets.keep(tallies.tally_sheet(request, folder), folder)
    return {}
