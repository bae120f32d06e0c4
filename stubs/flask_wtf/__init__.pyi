# Flask-WTF ships no types. These cover the part that the app uses.
from flask import Flask
from wtforms import Form

class FlaskForm(Form):
    def is_submitted(self) -> bool: ...
    def validate_on_submit(self) -> bool: ...

class CSRFProtect:
    def __init__(self, app: Flask) -> None: ...
