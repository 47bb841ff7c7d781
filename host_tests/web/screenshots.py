"""Renews the manual's pictures of the pages, in Chromium: `python -m host_tests.web.screenshots`."""

import io
import re
import tempfile
from pathlib import Path

from PIL import Image
from playwright.sync_api import expect, sync_playwright

from host_tests.party import Party
from host_tests.pictures import FOLDER
from host_tests.web.conftest import launch
from host_tests.web.hosting import PHONE, Host
from host_tests.web.live_room import Room
from host_tests.web.test_live_pages import group, tap
from tools import cli
from tools.simulator import Simulator

TV = {"viewport": {"width": 1280, "height": 720}}
GAP, GAP_COLOUR = 10, "#3a3f50"
SETTLING_MS = 7000  # The TV's buttons have then faded, and the panel's greeting has gone by.

TEAMS = ["Hot Air", "Ear We Go", "Night Owls", "Couch Potatoes", "Carrot Tops", "Burrow United", "The Hoppers"]
TEAMS += ["Warren Street", "Last Gasp", "Cottontails", "March Hares", "The Doinkers"]
TEAMS += ["Reds", "Blues", "Greens", "Golds"]
COUCHES = ("name A Ear We Go", "name B Hot Air")
PLAYERS = ("name 1 Reds", "name 2 Blues", "name 3 Greens")


def goals(teams):
    return [f"goal {team}" for team in teams]


BUNNY_OON = ["game bunny-oon", *COUCHES, *goals("ABAABAA" + "BAB"), "penalty A rabbit-burst seat=2", *goals("BA")]
BOWLING = ["game martian-bowling players=3", *PLAYERS, "throw 1L 2L 2S", "throw 2S 1M", "throw 3S 1S 1M"]
BANCE = ["game bance players=3", *PLAYERS, "bid 1=12 2=0 3=3", "move 5+6", "move 4x5"]
DICE_TOWN = ["game dice-town players=3", *PLAYERS, "keep 2 3", "hands 1=99JJK 2=QQQTT 3=9TJQA", "store 6"]
WHOLE_MATCH = ["game bunny-oon", *COUCHES, *goals("ABAABABA" + "BBABBAB" + "BBAB"), "penalty B rabbit-burst seat=2"]
WHOLE_MATCH += goals("BAAAA")


def tournament(kind, entrants, played):
    lines = [f"tournament {kind} bunny-oon goals=1 rounds=1", *(f"entrant {name}" for name in TEAMS[:entrants])]
    for fixture in range(played):
        lines += ["tournament play", "goal " + "AAB"[fixture % 3]]
    return lines


class Studio:
    def __init__(self, host, browser):
        self._host = host
        self._browser = browser

    def page(self, lines, path, **device):
        """A page of an evening in which these console lines have been typed."""
        party = Party()
        party.play(*lines)
        party.wait(2000)
        room = Room(self._host, "abcdefghijkmnpqr", simulator=Simulator(files=party.hardware.files))
        return self.at(room.address.url(path), **device)

    def at(self, url, **device):
        page = self._browser.new_context(reduced_motion="reduce", **device).new_page()
        page.goto(url)
        return page


def shot(page, **what):
    page.wait_for_timeout(SETTLING_MS)
    return Image.open(io.BytesIO(page.screenshot(**what))).convert("RGB")


def save(name, *shots, height=None):
    """The shots are put side by side."""
    height = height or shots[0].height
    shots = [one.resize((one.width * height // one.height, height), Image.LANCZOS) for one in shots]
    sheet, left = Image.new("RGB", (sum(one.width + GAP for one in shots) - GAP, height), GAP_COLOUR), 0
    for one in shots:
        sheet.paste(one, (left, 0))
        left += one.width + GAP
    sheet.save(FOLDER / f"{name}.png", optimize=True)


def on_the_tv(studio):
    earlier = [*tournament("all-play-all", 3, 3), "tournament end"]
    save("tv", shot(studio.page(earlier + BUNNY_OON, "", **TV)))
    save("tv-games", *(shot(studio.page(earlier + game, "", **TV)) for game in (BOWLING, BANCE, DICE_TOWN)), height=338)
    page = studio.page(tournament("knockout", 16, 12), "", **TV)
    expect(page.locator("#tournament")).to_be_visible(timeout=60_000)
    save("tv-bracket", shot(page))


def on_a_phone(studio):
    shots = [shot(studio.page(BUNNY_OON, "remote", **PHONE))]
    page = studio.page(BOWLING, "remote", **PHONE)
    tap(group(page, "Blues"), "Large", "Small")
    shots.append(shot(page))
    tap(page, "Enter the throw", "Events")
    page.locator("#events li button", has=page.locator("small:text-is('3')")).click()
    page.locator("dialog").get_by_role("button", name=re.compile("^Take")).click()
    shots.append(shot(page))
    page = studio.page(tournament("all-play-all", 4, 3), "remote", **PHONE)
    tap(page, "Tonight")
    save("remote", *shots, shot(page), height=585)


def on_paper(studio, folder):
    script, report, cards = folder / "match.txt", folder / "report.html", folder / "cards.html"
    script.write_text("\n".join(["# oonpire-script 2", *WHOLE_MATCH]), encoding="utf-8")
    assert not cli.main(["report", str(script), "-o", str(report)])
    assert not cli.main(["cards", "bunny-oon", "-o", str(cards)])
    save("report", shot(studio.at(report.as_uri(), viewport={"width": 856, "height": 745})))
    page = studio.at(cards.as_uri(), viewport={"width": 794, "height": 1123})
    page.emulate_media(media="print")
    page.add_style_tag(content=".sheet { box-sizing: border-box; height: 297mm; padding: 13mm !important }")
    sheets = [shot(page, full_page=True, clip=sheet.bounding_box()) for sheet in page.locator(".sheet").all()]
    save("cards", *sheets, height=680)


def main():
    host = Host()
    try:
        with sync_playwright() as playwright, tempfile.TemporaryDirectory() as folder:
            studio = Studio(host, launch(playwright))
            on_the_tv(studio)
            on_a_phone(studio)
            on_paper(studio, Path(folder))
            page = studio.page(["game bunny-oon", *goals("ABA")], "sim", viewport={"width": 1180, "height": 780})
            save("sim", shot(page), height=614)
    finally:
        host.close()


if __name__ == "__main__":
    main()
