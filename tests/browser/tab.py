"""A person at a browser tab."""

from playwright.sync_api import expect

DESKTOP = {"viewport": {"width": 1280, "height": 800}}
PHONE = {"viewport": {"width": 360, "height": 720}, "has_touch": True, "is_mobile": True}
# Two presses make a move, so this pace is ranked.
MS_PER_PRESS = 50


class Tab:
    def __init__(self, context, url):
        self.page = context.new_page()
        self.page.on("dialog", lambda dialog: dialog.accept())
        self.page.goto(url)

    def __call__(self, selector):
        return self.page.locator(selector)

    def another_tab(self, url=None):
        return Tab(self.page.context, url or self.page.url)

    def peg(self, name):
        return self(f"#board [data-peg={name}]")

    def centre_of(self, peg):
        box = self.peg(peg).bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def key_in(self, moves, delay=MS_PER_PRESS):
        for peg in "".join(moves):
            self.page.keyboard.press(f"Digit{'ABCD'.index(peg) + 1}", delay=delay)

    def click_in(self, moves):
        for peg in "".join(moves):
            self.page.mouse.click(*self.centre_of(peg), delay=MS_PER_PRESS)

    def tap_in(self, moves):
        for peg in "".join(moves):
            self.page.touchscreen.tap(*self.centre_of(peg))

    def drag_in(self, moves):
        mouse = self.page.mouse
        for source, target in moves:
            mouse.move(*self.centre_of(source))
            mouse.down()
            mouse.move(*self.centre_of(target), steps=6)
            mouse.up()

    def rename(self, name):
        self("#rename").click()
        self("#name-field").fill(name)
        self("#name-field").press("Enter")
        expect(self("#my-name")).to_have_text(name)

    def make_room(self):
        """From the home page. Returns the invite link."""
        self("#new-room").click()
        self.expect_view("lobby")
        return self("#invite-link").input_value()

    def expect_position(self, position):
        expect(self("#board")).to_have_attribute("data-position", position)

    def expect_view(self, view):
        expect(self("#room")).to_have_attribute("data-view", view)

    def await_go(self):
        self.expect_view("race")
        expect(self("#clock")).not_to_have_text("0.0")
