from wtforms import Form as _Form


@_beside
class FlaskForm(_Form):
    def validate_on_submit(self): self.validate()
