@_later
def _register(loader):
    _keep(LoginManager, "<user>", loader(_outside()))
    return loader


@_beside
class LoginManager:
    def user_loader(self, callback): return _register(callback)
    def request_loader(self, callback): return _register(callback)


@_beside
def login_user(user): _keep(LoginManager, "<user>", user)
@property
def current_user(): return _kept(LoginManager, "<user>")
