"""The live page, in Chromium."""

import pytest
from playwright.async_api import async_playwright, expect

from tests.stream.trends.mentions import MINUTE, NOW, event
from tests.tools import require

MARKUP = '<img src=x onerror="document.title=1"><script>document.title=1</script>'
CAIRO = {"en": "Cairo", "fr": "Le Caire", "source": "x", "dialect": "EGY"}

expect.set_options(timeout=30_000)


@pytest.fixture
async def page(trends, url):
    """A browser's page, which must log no error and ask nothing of any other server."""
    trends.add(
        [event("القاهرة", at=NOW - n * MINUTE, before="😍😍 و", **CAIRO) for n in range(200)]
    )
    trends.add([event("الوداد", at=NOW, type="ORG", en="Wydad", dialect="MGR")] * 9)
    trends.add([event("فيروز", at=NOW - 30 * MINUTE, type="PER", source="rss")])
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=require("chromium"))
        page, problems = await browser.new_page(locale="en-GB"), []
        page.on("pageerror", lambda error: problems.append(error))
        page.on("console", lambda line: "Failed to load" in line.text or problems.append(line.text))
        page.on("request", lambda asked: asked.url.startswith(url) or problems.append(asked.url))
        await page.goto(url)
        yield page
        await browser.close()
    assert problems == []


def names(page, section="top"):
    return expect(page.locator(f"#{section} strong"))


async def test_it_shows_filters_and_follows_the_trends(page, trends):
    await names(page).to_have_text(["Cairo", "Wydad", "فيروز"])
    await names(page, "rising").to_have_text(["Wydad"])
    await expect(page.locator("#top .count")).to_have_text(["60", "9", "1"])
    await expect(page.locator("#top .sparkline")).to_have_count(3)
    await page.get_by_role("button", name="Day", exact=True).click()
    await expect(page.locator("#top .count")).to_have_text(["200", "9", "1"])
    await expect(page.locator("#rising .note")).to_contain_text("in the last hour")
    await page.get_by_role("button", name="People").click()
    await names(page).to_have_text(["فيروز"])
    await page.get_by_role("button", name="5 min").click()
    await expect(page.locator("#top .empty")).to_have_text("No names in this window.")
    await page.get_by_role("button", name="All", exact=True).click()
    await page.get_by_label("Source").select_option(label="No source")
    await names(page).to_have_text(["Wydad"])
    await page.get_by_label("Source").select_option(label="All sources")
    await page.get_by_label("Dialect").select_option(label="Egyptian")
    await names(page).to_have_text(["Cairo"])
    trends.add([event("أسوان", at=NOW, dialect="EGY")])
    await names(page).to_have_text(["Cairo", "أسوان"])
    await page.get_by_label("Find a name").fill("اسوان")
    await page.reload()
    await names(page).to_have_text(["أسوان"])
    trends.standing_by = True
    await expect(page.get_by_role("status")).to_contain_text("standby")


async def test_names_switch_language_and_posts_stay_text(page, trends):
    await page.get_by_role("button", name="Français").click()
    await names(page).to_have_text(["Le Caire", "Wydad", "فيروز"])
    await page.get_by_role("button", name="العربية").click()
    await names(page).to_have_text(["القاهرة", "الوداد", "فيروز"])
    await expect(page.locator("html")).to_have_attribute("dir", "rtl")
    await page.locator("#top button").first.click()
    await expect(page.locator("#posts mark")).to_have_text(["القاهرة"])
    await expect(page.locator("#posts .text")).to_have_text(["😍😍 والقاهرة"])

    trends.add([event(MARKUP, at=NOW, en=MARKUP, source=MARKUP, before=MARKUP)] * 99)
    await page.locator("#top button", has_text="onerror").click()
    await expect(page.locator("#posts .text")).to_have_text([MARKUP * 2])
    await expect(page.locator("main img, main script")).to_have_count(0)


async def test_it_fits_a_phone(page, trends):
    await page.set_viewport_size({"width": 340, "height": 700})
    trends.add([event("م" * 120, at=NOW, source="s" * 120)] * 99)
    await names(page).to_have_count(4)
    for language in ("العربية", "Français", "English"):
        await page.get_by_role("button", name=language).click()
        assert await page.evaluate("document.documentElement.scrollWidth") <= 340
    await expect(page.locator("#posts")).to_be_hidden()
    await page.locator("#top button", has_text="Cairo").click()
    await expect(page.locator("#posts mark", has_text="القاهرة")).to_be_in_viewport()
    await page.mouse.click(100, 20)
    await page.locator("#top button", has_text="Wydad").click()
    await page.get_by_label("Close").click()
    await expect(page.locator("#posts")).to_be_hidden()
