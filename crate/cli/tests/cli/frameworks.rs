//! The bundled models of frameworks, without their source.

use expect_test::expect;

use crate::{Folder, assert_links, graph_of};

#[test]
fn flask_runs_hooks_around_their_own_routes() {
    let graph = graph_of(
        "from flask import Blueprint, Flask
from flask_login import LoginManager, current_user
app, admin = Flask(__name__), Blueprint('admin', __name__)
class User:
    def is_admin(self): pass
@LoginManager().user_loader
def load(key): return User()
@admin.before_request
def guard(): current_user.is_admin()
@admin.get('/users')
def users(): pass
@app.route('/')
def index(): pass
@app.cli.command()
def seed(): pass
",
    );
    let present = [
        "endpoint: index",
        "endpoint: users",
        "hook: guard",
        "command: seed",
        "users ~> guard",
        "guard -> User.is_admin",
    ];
    assert_links(&graph, &present, &["index ~> guard", "endpoint: load"]);
}

const SHOP: &str = "from fastapi import Depends, FastAPI
from pydantic import BaseModel, field_validator
app = FastAPI()
class Order(BaseModel):
    count: int
    @field_validator('count')
    @classmethod
    def positive(cls, value): return value
def token(): pass
def user(token=Depends(token)): pass
@app.post('/')
def buy(order: Order, user=Depends(user)): pass
@app.get('/')
def browse(): pass
";

#[test]
fn fastapi_gives_dependencies_and_validators_to_their_route() {
    let present = ["endpoint: buy", "buy ~> user", "user ~> token", "buy ~> Order.positive"];
    assert_links(&graph_of(SHOP), &present, &["browse ~> user", "browse ~> Order.positive"]);
}

#[test]
fn a_routers_dependencies_are_its_own() {
    let graph = graph_of(
        "from fastapi import APIRouter, Depends
def staff(): pass
admin, public = APIRouter(dependencies=[Depends(staff)]), APIRouter()
@admin.get('/')
def users(): pass
@public.get('/')
def home(): pass
",
    );
    assert_links(&graph, &["users ~> staff"], &["home ~> staff"]);
}

#[test]
fn removing_a_dependency_shows_in_a_diff() {
    let folder = Folder::with(&[("old/main.py", SHOP), ("new/main.py", &SHOP.replace(", user=Depends(user)", ""))]);
    expect![[r#"
          main.buy
        -   ⇢ main.user (handed over to fastapi)
          main.user
        -   ⇢ main.token (handed over to fastapi)

        fusion (full): 0 nodes and 0 edges added, 0 nodes and 0 edges removed
          0 hand-overs added, 2 removed
    "#]]
    .assert_eq(&folder.run("diff old new").stdout);
    assert_eq!(folder.json("diff old new")["removedHandovers"][0]["to"], "main.user");
}

#[test]
fn django_follows_settings_urls_signals_and_templates() {
    let folder = Folder::with(&[
        ("wsgi.py", "from django.core.wsgi import get_wsgi_application\napplication = get_wsgi_application()\n"),
        ("settings.py", "INSTALLED_APPS = ['shop']\nROOT_URLCONF = 'shop.urls'\nMIDDLEWARE = ['shop.timing.timed']\n"),
        ("shop/__init__.py", ""),
        ("shop/timing.py", "def timed(get_response): pass\ndef unlisted(get_response): pass\n"),
        ("shop/urls.py", "from django.urls import path\nfrom . import views\nurlpatterns = [path('', views.buy)]\n"),
        (
            "shop/views.py",
            "from django.shortcuts import render
from .models import Order
def buy(request):
    Order.objects.get(pk=1).save()
    return render(request, 'order.html')
",
        ),
        (
            "shop/models.py",
            "from django.db import models
from django.db.models.signals import post_save
from django.dispatch import receiver
class Order(models.Model): pass
class Note(models.Model): pass
@receiver(post_save, sender=Order)
def confirm(**named): pass
@receiver(post_save, sender=Note)
def index(**named): pass
",
        ),
        (
            "shop/templatetags/money.py",
            "from django import template
register = template.Library()
@register.filter
def euros(value): pass
@register.filter
def pounds(value): pass
",
        ),
        ("shop/templates/order.html", "<p>No pounds: {{ order.total|euros }}</p>"),
    ]);
    let present = [
        "endpoint: shop.views.buy",
        "wsgi ~> shop.timing.timed",
        "shop.views.buy -> shop.models.confirm",
        "shop.views.buy ~> shop.templatetags.money.euros",
    ];
    let absent = [
        "wsgi ~> shop.timing.unlisted",
        "shop.views.buy -> shop.models.index",
        "shop.views.buy ~> shop.templatetags.money.pounds",
    ];
    assert_links(&folder.json("analyze ."), &present, &absent);
    folder.run("reach . --from wsgi --to confirm");
}

#[test]
fn django_runs_the_command_that_is_named() {
    let command =
        "from django.core.management.base import BaseCommand\nclass Command(BaseCommand):\n def handle(s): 0\n";
    let folder = Folder::with(&[
        ("job.py", "from django.core.management import call_command\ncall_command('seed')\n"),
        ("settings.py", "INSTALLED_APPS = ['shop']\n"),
        ("shop/management/commands/seed.py", command),
        ("shop/management/commands/wipe.py", command),
    ]);
    folder.run("reach . --from job --to seed.Command.handle");
    assert_eq!(folder.pipe("", "reach . --from job --to wipe.Command.handle").code, 1);
}

#[test]
fn one_lazy_wrapper_does_not_connect_all_that_it_wraps() {
    let graph = graph_of(
        "from django.utils.functional import lazy
def translate(text): pass
def linkify(text): pass
translate_lazy, linkify_lazy = lazy(translate, str), lazy(linkify, str)
def title(): return translate_lazy('Shop')
",
    );
    assert_links(&graph, &["title ~> translate"], &["title ~> linkify", "title -> linkify"]);
}

#[test]
fn a_command_line_calls_its_commands() {
    let click = "import click
def check(context, parameter, value): pass
@click.group()
def cli(): pass
@cli.command()
@click.option('--size', callback=check)
def build(size): pass
def start(): cli()
";
    assert_links(&graph_of(click), &["command: build", "start -> cli", "start -> build", "build ~> check"], &[]);
    let typer = "import typer\napp = typer.Typer()\n@app.command()\ndef build(): pass\ndef start(): app()\n";
    assert_links(&graph_of(typer), &["command: build", "start -> build"], &[]);
}

#[test]
fn making_a_record_runs_its_validators() {
    let graph = graph_of(
        "import attrs, pydantic
def positive(instance, field, value): pass
@attrs.define
class Size:
    width: int = attrs.field(validator=positive)
class Name(pydantic.BaseModel):
    @pydantic.model_validator(mode='after')
    def check(self): pass
def size(): Size(1)
def name(): Name.model_validate({})
",
    );
    assert_links(&graph, &["size -> positive", "name -> Name.check"], &["size -> Name.check", "name -> positive"]);
}

#[test]
fn tasks_and_listeners_are_handed_over_by_what_triggers_them() {
    let graph = graph_of(
        "from celery import shared_task
from sqlalchemy import event
from sqlalchemy.orm import Session
@shared_task
def mail(): pass
@event.listens_for(Session, 'before_flush')
def stamp(*details): pass
def order(): mail.delay()
def store(): Session().commit()
",
    );
    let present = ["task: mail", "listener: stamp", "order ~> mail", "store ~> stamp"];
    assert_links(&graph, &present, &["order -> mail", "order ~> stamp"]);
}

#[test]
fn calling_a_torch_module_calls_forward() {
    let graph = graph_of(
        "from torch import nn
class Block(nn.Module):
    def forward(self, x): pass
class Net(nn.Module):
    def __init__(self): self.layers = nn.Sequential(Block())
    def forward(self, x): self.layers(x)
def train(x): Net().to('cpu')(x)
",
    );
    assert_links(&graph, &["train -> Net.forward", "Net.forward -> Block.forward"], &["train -> Block.forward"]);
}

#[test]
fn a_test_as_an_entry_brings_its_fixtures_and_hooks() {
    let folder = Folder::with(&[
        ("shop.py", "def connect(): pass\ndef seed(): pass\ndef pay(): pass\n"),
        ("tests/conftest.py", "import pytest, shop\n@pytest.fixture\ndef db(): shop.connect()\n"),
        (
            "tests/test_shop.py",
            "import shop, unittest
def test_cart(db): pass
class Paying(unittest.TestCase):
    def setUp(self): shop.seed()
    def test_card(self): shop.pay()
",
        ),
    ]);
    assert_links(
        &folder.json("analyze ."),
        &["test: tests.test_shop.test_cart", "test: tests.test_shop.Paying.test_card"],
        &[],
    );
    let reaches = |entry: &str, to: &str| folder.pipe("", &format!("reach . --entry '{entry}' --to {to}")).code == 0;
    assert!(reaches("tests/test_shop.py::test_cart", "connect") && !reaches("tests/test_shop.py::test_cart", "pay"));
    assert!(reaches("*.test_card", "seed") && !reaches("*.test_card", "connect"));
    assert!(reaches("tests/", "connect") && reaches("tests/", "pay"));
}
