"""The app away from the root of localhost: under a path, in a frame, and on a network."""

import os
import re
import shlex
import shutil
import subprocess
import sys
from contextlib import ExitStack
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from scripts.browser import PROJECTOR, ROOT, Visitor, chromium_on_path, serve
from svmviz.scene.saving import from_link, to_link
from tests.app.helpers import preset

MOONS = f"?s={to_link(preset('moons'))}"
# Community Cloud's own page holds the app in a frame, to which it passes the path and the query.
OUTER_PAGE = """<body style="margin: 0; overflow: hidden">
<iframe style="border: 0; width: 100vw; height: 100vh"></iframe>
<script>
  document.querySelector("iframe").src = `/~/+${location.pathname}${location.search}`;
</script>"""
# From a range that is reserved for documentation.
LECTERN, STUDENT = "192.0.2.1", "192.0.2.2"


def served_under(path):
    return serve(env=os.environ | {"STREAMLIT_SERVER_BASE_URL_PATH": path})


def points_in(address):
    return len(from_link(address.partition("?s=")[2]).points)


def test_under_a_base_path_each_address_opens_and_stays_under_it(visit):
    with served_under("svm") as address:
        visitor = visit(f"svm/compare{MOONS}", at=address)
        for path, page in [
            ("svm/compare", "Compare"),
            ("svm/", "Playground"),
            ("svm", "Playground"),
        ]:
            visitor.open(address + path + MOONS)
            expect(visitor.page.locator("nav [aria-current]")).to_have_text(page)
            assert visitor.count("fitted") == 100
        visitor.click(visitor.spot(0.1, 0.1))
        visitor.go("Lift")
        assert visitor.page.get_by_test_id("figure").get_attribute("data-drawings")
        visitor.reload()
        assert (urlsplit(visitor.page.url).path, visitor.count("fitted")) == ("/svm/lift", 101)
        visitor.go("Playground")
        visitor.press("Share")
        link = visitor.page.get_by_role("textbox", name="Link").input_value()
        assert (link.partition("?")[0], points_in(link)) == (address + "svm/", 101)


def test_in_community_clouds_frame_the_outer_address_is_the_apps(browser):
    with served_under("~/+") as address, browser.new_context(viewport=PROJECTOR) as context:
        context.route(
            lambda url: url.startswith(address) and not url.startswith(address + "~/+"),
            lambda route: route.fulfill(body=OUTER_PAGE, content_type="text/html"),
        )
        page, errors = context.new_page(), []
        page.on("pageerror", errors.append)
        app = page.frame_locator("iframe")

        def expect_place(path, title, n_points):
            expect(app.locator("nav [aria-current]")).to_have_text(title, timeout=60_000)
            plot = app.get_by_test_id("plot")
            expect(plot).to_have_attribute("data-fitted", str(n_points), timeout=30_000)
            expect(page).to_have_url(re.compile(re.escape(f"{address}{path}?s=")))

        page.goto(f"{address}compare{MOONS}")
        expect_place("compare", "Compare", 100)
        app.get_by_test_id("plot").click(position={"x": 60, "y": 40})
        expect(page).not_to_have_url(re.compile(re.escape(MOONS)), timeout=30_000)
        assert points_in(page.url) == 101
        app.get_by_role("link", name="Playground").click()
        expect_place("", "Playground", 101)
        page.evaluate("history.back()")
        expect_place("compare", "Compare", 101)
        page.evaluate("history.forward()")
        expect_place("", "Playground", 101)
        page.reload()
        expect_place("", "Playground", 101)
        app.get_by_role("button", name="Undo").click()
        expect_place("", "Playground", 100)
        page.evaluate("history.back()")
        expect_place("compare", "Compare", 100)

        with context.expect_page() as opened:
            app.get_by_role("link", name="Multiclass").click(modifiers=["ControlOrMeta"])
        opened.value.wait_for_url(re.compile("multiclass"))
        assert opened.value.url.startswith(f"{address}multiclass?s=")
        opened.value.close()
        app.get_by_role("button", name="Share").click()
        link = app.get_by_role("textbox", name="Link").input_value()
        assert (link.partition("?")[0], points_in(link)) == (address + "compare", 100)
        assert errors == []


@pytest.fixture
def two_hosts():
    """The command prefixes that run a program on each of two hosts, joined only to each other."""
    names = [f"svmviz-{role}-{os.getpid()}" for role in ("lectern", "student")]

    def ip(arguments):
        subprocess.run(["ip", *arguments.split()], check=True, capture_output=True)

    with ExitStack() as stack:
        try:
            for name in names:
                ip(f"netns add {name}")
                stack.callback(ip, f"netns delete {name}")
            ip(f"-n {names[0]} link add eth0 type veth peer name eth0 netns {names[1]}")
        except (OSError, subprocess.CalledProcessError):
            pytest.skip("A second host needs iproute2, and the right to make network namespaces")
        for name, address in zip(names, (LECTERN, STUDENT), strict=True):
            ip(f"-n {name} address add {address}/24 dev eth0")
            ip(f"-n {name} link set eth0 up")
            ip(f"-n {name} link set lo up")
        yield [(shutil.which("ip"), "netns", "exec", name) for name in names]


def test_a_classroom_serves_another_host_at_the_address_that_it_prints(
    two_hosts, browser, tmp_path
):
    lectern, student = two_hosts
    launcher = tmp_path / "chromium"
    executable = chromium_on_path() or browser.browser_type.executable_path
    launcher.write_text(f'#!/bin/sh\nexec {shlex.join([*student, executable])} "$@"\n')
    launcher.chmod(0o755)
    command = [*lectern, sys.executable, "-um", "svmviz.launcher", "--classroom", "--no-browser"]
    with ExitStack() as stack:
        server = subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE, encoding="utf-8")
        stack.enter_context(server)
        stack.callback(server.kill)
        address = server.stdout.readline().split()[-1]
        assert address == f"http://{LECTERN}:8501/"
        assert any("URL:" in line for line in server.stdout)
        theirs = browser.browser_type.launch(executable_path=launcher, args=["--no-proxy-server"])
        stack.callback(theirs.close)

        visitor = Visitor(theirs, address + MOONS)
        # Plain http from another host lacks some of the browser's APIs.
        assert not visitor.page.evaluate("isSecureContext")
        visitor.click(visitor.spot(0.1, 0.1))
        visitor.reload()
        visitor.press("Share")
        link = visitor.page.get_by_role("textbox", name="Link").input_value()
        assert (link.partition("?")[0], points_in(link)) == (address, 101)
        visitor.button("Copy").first.click()
        visitor.press("Close")
        visitor.press("Open")
        visitor.page.get_by_label("Pasted table").focus()
        visitor.keys("ControlOrMeta+v")
        expect(visitor.page.get_by_label("Pasted table")).to_have_value(link)
        assert visitor.errors == []
