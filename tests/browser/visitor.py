"""What a player does with the real page."""

from urllib.parse import urlsplit

import cv2
from playwright.sync_api import expect

from tests.webui.kitchen import SIZE, shot


class FakeCamera:
    """The film that Chromium plays, in a loop, when a page next opens its camera."""

    FRAMES_PER_SECOND = 2

    def __init__(self, path):
        self.path = path
        self.shows(None)

    def shows(self, *positions, seconds=1):
        with self.path.open("wb") as film:
            film.write(f"YUV4MPEG2 W{SIZE[0]} H{SIZE[1]} F{self.FRAMES_PER_SECOND}:1 Ip A1:1 C420jpeg\n".encode())
            for text in positions:
                frame = b"FRAME\n" + cv2.cvtColor(shot(text).picture, cv2.COLOR_BGR2YUV_I420).tobytes()
                film.write(frame * self.FRAMES_PER_SECOND * seconds)


class Visitor:
    def __init__(self, context, address, reader):
        self.page, self.reader, self.faults = context.new_page(), reader, []
        home = urlsplit(address).netloc
        self.page.set_default_timeout(60_000)
        self.page.on("pageerror", self._fault)
        self.page.on("console", lambda line: "Content Security Policy" in line.text and self._fault(line.text))
        self.page.on("request", lambda asked: urlsplit(asked.url).netloc != home and self._fault(asked.url))
        self.page.goto(address)
        expect(self.page.locator("#house-rule-fields select").first).to_be_attached()

    def _fault(self, fault):
        self.faults.append(str(fault))

    def __getitem__(self, selector):
        return self.page.locator(selector)

    def taps(self, name):
        self.page.get_by_role("button", name=name, exact=True).click()

    def presses(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def types(self, text):
        self.taps("Type")
        self["#position-text"].fill(text)
        self.taps("Show this position")

    def uploads(self, picture):
        file = {"name": "table.jpg", "mimeType": "image/jpeg", "buffer": self.reader.knows(picture).jpeg}
        with self.page.expect_file_chooser() as opened:
            self.taps("Photo")
        opened.value.set_files(file)
        expect(self["#picture"]).to_be_visible()

    def starts_camera(self):
        self.page.context.grant_permissions(["camera"])
        self.taps("Camera")
        expect(self[".camera-tile video"]).to_have_js_property("paused", False)
        self[".camera-tile"].click()

    def card(self, place, depth):
        return self[f'[data-place="{place}"] [data-depth="{depth}"]']

    def sees_pile(self, place, cards):
        expect(self[f'[data-place="{place}"] .corner']).to_have_text(cards.split())
