@_beside
class BaseForm:
    def is_valid(self): self.full_clean()
    def full_clean(self): getattr(self, "clean_" + "")(), self.clean()


@_beside
class Form(BaseForm): pass


@_beside
class ModelForm(BaseForm): pass
