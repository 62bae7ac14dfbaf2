"""Own data, links, exports and the projector."""

import io
import os
import random
from xml.etree import ElementTree

import pytest
import zxingcpp
from PIL import Image
from playwright.sync_api import expect

from scripts.browser import PHONE, ROOT, SVMVIZ, serve
from svmviz import launcher

HOSTILE = "<img src=x onerror=alert(1)>"
TABLE = f"Birds\nkind;{HOSTILE};mass;wing\n" + "".join(
    f"{['=gull', HOSTILE][k % 2]};{k},5;{'NA' if k == 3 else 100 * (k % 2) + k};{k % 5}\n"
    for k in range(24)
)
AXE = ROOT / "node_modules" / "axe-core" / "axe.min.js"


def upload(visitor, content, name="birds.csv"):
    visitor.press("Open")
    file = {"name": name, "mimeType": "text/plain", "buffer": content.encode()}
    visitor.page.get_by_label("File", exact=True).set_input_files(file)
    visitor.settle()


def shared_link(visitor):
    visitor.press("Share")
    return visitor.page.get_by_role("textbox", name="Link").input_value()


def exported(visitor, kind):
    visitor.press("Export")
    with visitor.page.expect_download() as download:
        visitor.button(kind).click()
    return download.value.path().read_bytes()


def picture(visitor):
    return visitor.plot.locator("canvas").evaluate("(canvas) => canvas.toDataURL()")


def test_a_file_is_previewed_opened_and_kept_out_of_the_address_until_shared(visit):
    visitor = visit()
    upload(visitor, TABLE)
    assert "23 points; 1 row left out" in visitor.text("file-status")
    visitor.choose("File's x₂", "wing")
    assert "24 points." in visitor.text("file-status")
    visitor.choose("File's x₂", "mass")
    visitor.press("Use this data")
    assert visitor.count("fitted") == 23
    assert "1 row left out" in visitor.text("source")
    expect(visitor.page.get_by_role("checkbox", name="Standardise")).to_be_checked()
    expect(visitor.page.get_by_role("list", name="Legend")).to_contain_text(HOSTILE)

    visitor.click(visitor.spot(0.5, 0.5))
    visitor.page.reload()
    visitor.settle()
    assert visitor.count("fitted") == 24
    visitor.go("Compare")
    visitor.go("Playground")
    assert "?" not in visitor.page.url

    link = shared_link(visitor)
    expect(visitor.page.get_by_role("dialog")).to_contain_text("contains the data from your file")
    assert picture(visit(link[link.index("?") :])) == picture(visitor)
    visitor.press("Close")
    assert f"x₁: {HOSTILE}" in set(ElementTree.fromstring(exported(visitor, "SVG")).itertext())


def test_pasted_text_as_one_column_or_principal_components(visitor):
    visitor.press("Open")
    visitor.page.get_by_label("Pasted table").fill(TABLE)
    visitor.choose("File's x₂", "None: 1D")
    visitor.press("Use this data")
    expect(visitor.button("1D")).to_have_attribute("aria-pressed", "true")
    visitor.press("Choose other columns")
    visitor.press("Two principal components")
    visitor.press("Use this data")
    assert b"component 2 (" in exported(visitor, "CSV")


def test_a_broken_file_is_refused_and_the_scene_is_kept(visitor):
    before = picture(visitor)
    upload(visitor, "x,class\n1,a\n2o,b\n3,a\n4,b\n")
    assert "Line 3 has “2o”" in visitor.text("file-status")
    expect(visitor.button("Use this data")).to_be_disabled()
    visitor.press("Close")
    assert picture(visitor) == before


def test_a_large_file_is_offered_a_sample_and_a_scene_file_in_place_of_a_link(visitor):
    chance = random.Random(0)
    upload(
        visitor,
        "".join(
            f"{chance.gauss(k % 2 * 5, 1):.4f},{chance.random():.4f},{k % 2}\n"
            for k in range(21_000)
        ),
    )
    assert "limit is 20,000" in visitor.text("file-status")
    visitor.tick("Take a sample")
    visitor.press("Use this data")
    assert visitor.count("fitted") == 20_000
    visitor.press("Share")
    expect(visitor.page.get_by_role("dialog")).to_contain_text("too many points for a link")
    expect(visitor.button("Download the Scene's file")).to_be_visible()


def test_the_address_follows_without_history_and_opens_the_same_picture_elsewhere(visit):
    visitor = visit("compare")
    history = visitor.page.evaluate("history.length")
    visitor.press("Poly")
    visitor.press("Overlaid")
    for across in (0.2, 0.4, 0.6):
        visitor.click(visitor.spot(across, 0.2))
    visitor.press("Zoom in")
    visitor.page.wait_for_timeout(500)
    assert visitor.page.evaluate("history.length") == history
    with serve() as elsewhere:
        assert picture(visit(visitor.page.url.split("/", 3)[3], at=elsewhere)) == picture(visitor)


def test_a_cut_link_gets_a_message_and_the_opening_example(visit):
    first = visit()
    first.choose("Example", "Iris")
    link = shared_link(first)
    visitor = visit(link[link.index("?") : -5])
    assert "cut short or altered" in visitor.text("status")
    assert visitor.count("fitted") == 12


def test_a_link_opened_over_a_tabs_own_work_can_be_undone(visitor):
    link = shared_link(visitor)
    visitor.press("Close")
    visitor.click(visitor.spot(0.1, 0.1))
    visitor.page.wait_for_timeout(500)
    visitor.page.goto(link)
    visitor.settle()
    assert visitor.count("fitted") == 100
    visitor.press("Undo")
    assert visitor.count("fitted") == 101


def test_the_qr_code_is_large_and_scans_to_the_link(visitor):
    link = shared_link(visitor)
    code = visitor.page.get_by_role("img", name="QR code")
    assert code.bounding_box()["height"] > 500
    assert zxingcpp.read_barcode(Image.open(io.BytesIO(code.screenshot()))).text == link


def test_an_embed_has_the_picture_a_few_controls_and_a_link_that_carries_the_scene(visit):
    visitor = visit()
    upload(visitor, TABLE)
    visitor.press("Use this data")
    visitor.press("Share")
    snippet = visitor.page.get_by_role("textbox", name="Embed").input_value()
    visitor.page.goto(visitor.page.url.split("?")[0] + "_stcore/health")
    visitor.page.set_content(f'<div style="width: 700px">{snippet}</div>')
    frame = visitor.page.frame_locator("iframe")
    plot = frame.get_by_test_id("plot")
    expect(plot).to_have_attribute("data-fitted", "23", timeout=30_000)
    box = plot.bounding_box()
    assert box["width"] * box["height"] > 0.5 * 700 * 600
    expect(frame.get_by_role("navigation")).to_have_count(0)
    assert frame.get_by_role("button").count() <= 3

    link = frame.get_by_role("link", name="Open in svmviz")
    expect(link).to_be_in_viewport()
    frame.get_by_label("C, exact value").fill("7")
    before = link.get_attribute("href")
    frame.get_by_label("C, exact value").press("Enter")
    expect(link).not_to_have_attribute("href", before)
    whole = visit("?" + link.get_attribute("href").split("?")[1])
    assert whole.count("fitted") == 23
    expect(whole.page.get_by_label("C, exact value")).to_have_value("7")
    expect(whole.button("Export")).to_be_visible()


def test_exports_are_fit_for_slides_and_the_scene_opens_again(visit):
    visitor = visit()
    visitor.click(visitor.spot(0.1, 0.1))
    assert Image.open(io.BytesIO(exported(visitor, "PNG"))).height == 1440
    assert "Support vector at C" in set(ElementTree.fromstring(exported(visitor, "SVG")).itertext())
    assert len(exported(visitor, "CSV").splitlines()) == 102
    other = visit()
    upload(other, exported(visitor, "Scene").decode(), "scene.json")
    assert picture(other) == picture(visitor)


def test_projector_mode_fills_the_screen_has_keys_and_stays_in_the_link(visit):
    visitor = visit()
    visitor.keys("p", "]", "k")
    box = visitor.plot.bounding_box()
    assert box["width"] * box["height"] > 0.68 * 1280 * 720
    expect(visitor.page.get_by_label("C, exact value")).to_have_value("2")
    visitor.keys("?")
    expect(visitor.page.get_by_role("dialog")).to_contain_text("Next kernel")
    visitor.keys("Escape")
    assert picture(visit("?" + shared_link(visitor).split("?")[1])) == picture(visitor)


def test_the_command_line_opens_a_file_and_a_classroom_shares_its_own_address(tmp_path, visit):
    (path := tmp_path / "birds.csv").write_text(TABLE, encoding="utf-8")
    command = (*SVMVIZ[:-1], str(path), "--port")
    with serve(
        command, env=os.environ | {"SVMVIZ_ADDRESS": "http://lectern.test:8501/"}
    ) as address:
        visitor = visit(at=address, is_first_visit=True)
        expect(visitor.plot).to_have_attribute("data-fitted", "23")
        assert shared_link(visitor).startswith("http://lectern.test:8501/?s=1.")


def test_a_classroom_listens_on_the_network_and_says_so(monkeypatch, capsys):
    started = []
    monkeypatch.setattr(launcher, "network_address", lambda: "192.0.2.7")
    monkeypatch.setattr("streamlit.web.cli.main", lambda arguments, **_: started.extend(arguments))
    monkeypatch.setattr("sys.argv", ["svmviz", "--classroom"])
    monkeypatch.setattr(os, "environ", {})
    with pytest.raises(SystemExit):
        launcher.main()
    assert "--server.address=0.0.0.0" in started
    printed = capsys.readouterr().out
    assert "anyone on this network can open http://192.0.2.7:8501/" in printed
    assert printed.count("\n") > 12


@pytest.mark.skipif(not AXE.exists(), reason="axe-core comes with `npm ci`")
@pytest.mark.parametrize("options", [{}, {"viewport": PHONE, "color_scheme": "dark"}])
def test_no_serious_accessibility_finding(visit, options):
    visitor = visit(**options)
    visitor.page.add_script_tag(path=AXE)

    def audit():
        found = visitor.page.evaluate("axe.run('.svmviz').then((result) => result.violations)")
        serious = [each for each in found if each["impact"] in ("serious", "critical")]
        assert [(each["id"], each["nodes"][0]["html"][:200]) for each in serious] == []

    for name in ("Share", "Export", "Keys and gestures"):
        visitor.press(name)
        audit()
        visitor.press("Close")
    upload(visitor, TABLE)
    audit()
    visitor.press("Use this data")
    visitor.press("Table")
    audit()
    for title in reversed(visitor.page.locator("nav a").all_inner_texts()):
        visitor.go(title)
        audit()
