"""Set and read a lab in a page, and say what Python reads at the same settings."""

from tests.lab.stored import StoredLab

READ = """lab => Object.fromEntries(
    [...lab.querySelectorAll("[data-readout]")]
        .map(e => [e.dataset.readout, e.textContent])
)"""


def read(element):
    return element.evaluate(READ)


def expectations(lab):
    """Return what a lab's page holds for a few settings, having checked that Python agrees."""
    found = StoredLab(lab._repr_html_()).expectations()
    names = {control.label: control.names for control in lab._controls}
    for positions, readouts in found:
        assert readouts == lab.readouts({label: names[label][i] for label, i in positions.items()})
    return found


def check_readouts(element, expected):
    for positions, readouts in expected:
        for label, position in positions.items():
            control = element.locator(f'.tl-control [aria-label="{label}"]')
            if control.get_attribute("type") == "range":
                control.fill(str(position))
            else:
                control.locator("input").nth(position).check()
        assert read(element) == readouts, positions


def settings_shown(element):
    """Return each control's label and the name of its position, as the reader sees them."""
    return element.evaluate("""lab => Object.fromEntries(
        [...lab.querySelectorAll(".tl-control")].map(control => [
            control.firstChild.textContent, control.querySelector("b, :checked + span").textContent
        ])
    )""")


def check_still(element):
    """The pictures are really drawn, the note shows, and there is nothing to set."""
    element.scroll_into_view_if_needed()
    pictures = element.locator("img").all()
    assert pictures
    for picture in pictures:
        assert picture.is_visible() and picture.get_attribute("alt")
        assert picture.evaluate("image => image.complete && image.naturalWidth > 0")
        assert picture.bounding_box()["height"] >= 200
    assert element.get_by_text("This is a still picture").is_visible()
    assert element.locator("input").count() == 0
