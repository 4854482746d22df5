"""The site that `wagtail start` makes tests its home page alone, so these ask for its other pages."""

from django.contrib.auth.models import User
from django.test import TestCase

PAGES = [
    "/",
    "/search/?query=home",
    "/admin/",
    "/admin/account/",
    "/admin/documents/",
    "/admin/images/",
    "/admin/pages/3/",
    "/admin/pages/3/edit/",
    "/admin/users/",
    "/django-admin/",
    "/django-admin/auth/user/",
]


class Pages(TestCase):
    def test_an_editor_signs_in_and_publishes(self):
        User.objects.create_superuser("editor", password="secret")
        signed_in = self.client.post("/admin/login/", {"username": "editor", "password": "secret"})
        self.assertEqual(signed_in.status_code, 302)
        for page in PAGES:
            self.assertEqual(self.client.get(page).status_code, 200, page)
        form = {"title": "News", "slug": "news", "action-publish": "yes"}
        self.assertEqual(self.client.post("/admin/pages/add/home/homepage/3/", form).status_code, 302)
        self.assertEqual(self.client.get("/news/").status_code, 200)
