"""A bare Flask page, served the way the app is."""

from flask import Flask

from referee.web import server

app = Flask("bare")
app.add_url_rule("/", view_func=lambda: "<p>Hello</p>")

if __name__ == "__main__":
    with server.listen("127.0.0.1", 0) as listener:
        print(listener.getsockname()[1], flush=True)
        server.serve(app, listener)
