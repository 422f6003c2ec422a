import pytest

from tests.browser.phone import FLAGS, Phone
from tests.server import Server


@pytest.fixture(scope="session")
def browser(playwright, chromium_path):
    return playwright.chromium.launch(executable_path=chromium_path, args=FLAGS)


@pytest.fixture
def server(tmp_path, request):
    with Server(tmp_path, sub_path=getattr(request, "param", "") == "sub-path") as running:
        yield running


@pytest.fixture
def new_phone(browser, server):
    contexts, faults = [], []

    def make(paired=True, width=390, height=844, **options):
        contexts.append(browser.new_context(viewport={"width": width, "height": height}, **options))
        phone = Phone(contexts[-1].new_page(), f"http://table.test:{server.port}{server.prefix}")
        phone.report_faults_to(faults)
        if paired:
            phone.open(server.pair_path)
        return phone

    yield make
    for context in contexts:
        context.close()
    assert not faults


@pytest.fixture
def phone(new_phone):
    return new_phone()
