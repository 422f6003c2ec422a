"""The `referee` command, with the app mounted under /rummy and nothing anywhere else."""

from werkzeug.exceptions import NotFound
from werkzeug.middleware.dispatcher import DispatcherMiddleware

from referee.cli import main
from referee.web import server

PREFIX = "/rummy"


def mounted(app):
    """Return a WSGI app that has `app` under the prefix."""
    return DispatcherMiddleware(NotFound(), {PREFIX: app})


if __name__ == "__main__":
    serve = server.serve
    server.serve = lambda app, listener: serve(mounted(app), listener)
    main()
