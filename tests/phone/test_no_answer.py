"""A tap that gets no answer says so."""

from playwright.sync_api import expect

HOLD_THE_LOCK = """async () => {
  const { scope } = await navigator.serviceWorker.ready;
  htmx.config.timeout = 300;
  const done = new Promise((resolve) => (window.letGo = resolve));
  await new Promise((held) => navigator.locks.request(`referee ${scope}`, () => (held(), done)));
}"""


def test_a_link_that_gets_no_answer_says_so_once_and_back_still_works(phone):
    phone.open("/everything")
    phone.go("Import games")
    phone.page.evaluate("dispatchEvent(new Event('offline'))")  # which is no matter here
    phone.never_sees("no answer")
    phone.page.evaluate(HOLD_THE_LOCK)
    for _ in range(2):
        phone.tap("Games")
        phone.page.wait_for_selector("#sending:not(.htmx-request)", state="attached")
        expect(phone.page.locator(".problem")).to_have_text(["That got no answer. Try again."])
    expect(phone.page.locator("#away")).to_be_empty()
    phone.page.evaluate("letGo(), history.back()")
    phone.sees("No backup has been made yet")
    phone.never_sees("no answer")
