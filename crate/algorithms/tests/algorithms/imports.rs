use crate::fixture::all_find;

#[test]
fn packages_relative_imports_and_re_exports() {
    let text = "
import shop.cart.total
from shop import checkout, tax as levy
def dotted(): shop.cart.total.add()
def re_exported(): checkout()
def submodule(): levy.rate()
# file: shop/__init__.py
from .till import pay as checkout
from . import tax
# file: shop/till.py
def pay(): pass
# file: shop/tax.py
def rate(): pass
# file: shop/cart/total.py
from ..tax import rate
def add(): rate()
";
    let expected = [
        ("dotted", "shop.cart.total.add"),
        ("re_exported", "shop.till.pay"),
        ("submodule", "shop.tax.rate"),
        ("shop.cart.total.add", "shop.tax.rate"),
    ];
    all_find(text, &expected);
}

#[test]
fn a_star_import_brings_what_all_lists_or_else_public_names() {
    let text = "
def hidden(): pass
def _private(): pass
from listed import *
from plain import *
import relay
def probe(): shown(), _added(), hidden(), public(), _private()
def relayed(): relay.public()
# file: listed.py
__all__ = ['shown']
__all__ += ('_added',)
def shown(): pass
def _added(): pass
def hidden(): pass
# file: plain.py
def public(): pass
def _private(): pass
# file: relay.py
from plain import *
";
    all_find(
        text,
        &[("probe", "_private hidden listed._added listed.shown plain.public"), ("relayed", "plain.public")],
    );
}

#[test]
fn cycles_end_and_resolve() {
    let text = "
from one import *
second()
# file: one.py
from two import *
class Base:
    def greet(self): pass
def first(): Child().greet()
# file: two.py
from one import *
class Child(Base): pass
def second(): first()
";
    all_find(text, &[("main", "two.second"), ("two.second", "one.first"), ("one.first", "one.Base.greet")]);
}

#[test]
fn a_name_hides_the_submodule_that_it_came_from() {
    let text = "import bake\nbake.knead()\n# file: bake/__init__.py\nfrom .knead import knead\n# file: bake/knead.py\ndef knead(): pass";
    all_find(text, &[("main", "bake.knead.knead")]);
}

#[test]
fn a_script_imports_from_its_own_folder_but_a_package_does_not() {
    let text = "
# file: tests/test_it.py
import helper
helper.setup()
# file: tests/helper.py
def setup(): pass
# file: pkg/__init__.py
# file: pkg/user.py
import json
json.loads()
# file: pkg/json.py
def loads(): pass
";
    all_find(text, &[("tests.test_it", "tests.helper.setup"), ("pkg.user", "json.loads")]);
}

#[test]
fn code_without_source_goes_by_its_import_path() {
    let text = "
import cv2, os.path as p
from ext import Base, Cls
from wild import *
class Child(Base):
    def __init__(self): self.own = None
    def run(self): self.inherited(), self.own()
class Bare(Base): pass
def probe(): cv2.resize().astype(), p.join(), Cls().method(), guessed(), Bare()
";
    let expected = [
        ("probe", "cv2.resize ext.Base.__init__ ext.Cls ext.Cls.method os.path.join wild.guessed"),
        ("Child.run", "ext.Base.inherited"),
    ];
    all_find(text, &expected);
}
