import pytest

from tests.corpora import ENGLISH
from tests.text.test_text import prose
from tlsdesk.domain.languages import find_language
from tlsdesk.system.resources import LANGUAGES, language_data
from tlsdesk.text.boilerplate import prose_sentences
from tlsdesk.text.folding import fold
from tlsdesk.text.language import identify_language, language_of_label
from tlsdesk.text.matching import Phrase, finds, phrase_spans
from tlsdesk.text.self_containment import is_background, looks_ahead, self_sufficiency
from tlsdesk.text.words import stems, terms

# A plain sentence; an opening that leans back; an appeal to the reader; a forecast.
SAMPLES = {
    "de": "Die Stadt sperrte die alte Brücke.|Außerdem |Jetzt abonnieren und sparen!|soll öffnen",
    "pt": "A cidade fechou a ponte velha.|No entanto, |Leia também a nossa análise.|vai abrir",
    "ro": "Primăria a închis podul vechi.|Totuși, |Citește și analiza noastră.|va deschide",
    "nl": "De stad sloot de oude brug.|Daarna |Lees ook onze analyse hier.|zal openen",
    "pl": "Miasto zamknęło stary most.|Jednak |Czytaj też naszą analizę.|będzie otwarty",
    "cs": "Město uzavřelo starý most.|Navíc |Čtěte také naši analýzu.|bude otevřen",
    "ru": "Главная причина аварии — паводок.|Однако |Читайте также наш разбор.|будет открыт",
    "uk": "Головна причина аварії — повінь.|Проте |Читайте також наш огляд.|працюватиме",
    "el": "Η αιτία της ζημιάς - η πλημμύρα.|Ωστόσο |Διαβάστε επίσης την ανάλυση.|θα ανοίξει",
    "tr": "Belediye eski köprüyü kapattı.|Ayrıca |Devamını okumak için TIKLAYIN.|açılacak",
    "id": "Kota menutup jembatan lama.|Namun |Baca juga ulasan kami ini.|akan dibuka",
    "ar": "سبب إغلاق الجسر - الفيضان الكبير.|ولكن |اقرأ أيضاً تحليل الأسبوع.|من المقرر فتحه",
    "fa": "شهرداری پل قدیمی را بست.|همچنین |برای ادامه اینجا کلیک کنید.|باز خواهد شد",
    "he": "העירייה סגרה את הגשר הישן.|בנוסף |לחצו כאן לקבלת עדכונים.|צפוי להיפתח",
    "hi": "नगर निगम ने पुराना पुल बंद किया है।|इसके बाद |ये भी पढ़ें हमारी रिपोर्ट।|पुल खुलेगा",
    "zh": "市政府关闭了城北的旧桥。|此外市|欢迎订阅本报每日新闻。|大桥将于下月开放",
    "ja": "市は北部の古い橋を閉鎖した。|しかし|続きを読むには登録が必要です。|再開する予定だ",
    "ko": "시는 북쪽의 낡은 다리를 폐쇄했다.|그러나 |무단 전재를 금합니다.|재개할 예정이다",
}


@pytest.mark.parametrize("lang", SAMPLES)
def test_each_languages_lists(lang):
    plain, opening, appeal, forecast = SAMPLES[lang].split("|")
    assert prose(f"{plain}\n{appeal}", lang) == [plain]
    leaning = opening + plain * 3
    whole = self_sufficiency(plain * 3, fold(plain * 3), lang)
    assert self_sufficiency(leaning, fold(leaning), lang) <= 0.6 * whole
    assert whole > 0.9
    assert looks_ahead(fold(forecast), lang)
    assert not looks_ahead(fold(plain), lang)


@pytest.mark.parametrize("lang", sorted(p.parent.name for p in LANGUAGES.glob("*/dates.toml")))
def test_a_language_with_date_rules_has_its_lists(lang):
    lists = language_data(lang, "prose")
    needed = {"furniture", "leans_back", "dangles", "pronouns", "shows_the_page", "forecasts"}
    assert needed | {"published", "splitting"} <= lists.keys()


@pytest.mark.parametrize(
    ("lang", "before", "framed", "plain"),
    [
        ("ja", "橋は", "3月5日から閉鎖中だ", "3月5日に閉鎖された"),
        ("ko", "다리는 ", "5일부터 폐쇄됐다", "5일 폐쇄됐다"),
        ("zh", "大桥", "3月5日以来关闭", "3月5日关闭"),
        ("tr", "Köprü ", "5 Mart'tan beri kapalı", "5 Mart'ta kapandı"),
        ("hi", "पुल ", "5 मार्च से बंद है", "5 मार्च को बंद हुआ"),
    ],
)
def test_a_word_after_a_date_can_make_it_a_frame(lang, before, framed, plain):
    assert is_background(fold(before), fold(framed), lang)
    assert not is_background(fold(before), fold(plain), lang)


@pytest.mark.parametrize(
    ("lang", "prefix", "sentence"),
    [
        ("ru", "МОСКВА — ", "Старый мост закрыли после паводка."),
        ("zh", "新华社北京3月5日电（记者王明）", "市政府关闭了城北的旧桥。"),
        ("ja", "【東京共同】", "市は北部の古い橋を閉鎖した。"),
        ("ko", "(서울=연합뉴스) 김민수 기자 = ", "시는 북쪽의 낡은 다리를 폐쇄했다."),
        ("id", "JAKARTA, KOMPAS.com - ", "Kota menutup jembatan lama."),
        ("en", "3. ", ENGLISH),
        ("de", "", "3. Liga und Verband sagten das Spiel ab."),
        ("hi", "", "नगर निगम ने पुराना पुल बंद किया है|"),
        ("en", "", "The laboratory confirmed an influenza A virus in the crew."),
    ],
)
def test_datelines_in_other_scripts(lang, prefix, sentence):
    assert prose(prefix + sentence, lang) == [sentence]


def test_a_headline_is_a_sentence_but_a_menu_is_not():
    title, menu = "Storm closes Sarvela port", "News from the islands\nAll about your money\n" * 2
    assert prose(title) == [title]
    assert prose(menu) == []
    [found] = prose_sentences(menu + title, "en", title)
    assert (menu + title)[found.start : found.end] == title
    assert len(prose_sentences(f"{menu}{title}\n{ENGLISH}", "en", title)) == 2


def test_words_in_other_scripts():
    assert stems("IRMAKLAR İSTANBUL'da", "tr") == stems("ırmak istanbul", "tr")
    assert terms("서울에서", "ko") == terms("서울은", "ko")
    assert finds("서울", "시위대가 서울에서 행진했다")
    assert finds("کیش", "در كيش")
    assert finds("Lodz", "w Łódź")
    assert finds("サーバー", "サーバー2台")
    assert phrase_spans("در كيش", [Phrase.of("کیش", open_ended=False)]) == [(3, 6)]
    assert terms("і на мосту", "uk") == ["мосту"]


def test_codes_outrank_names():
    found = map(find_language, ["ga", "Irish", "gaa", "ewe", "lao", "Spanish", "xx"])
    assert list(found) == ["ga", "ga", "gaa", "ee", "lo", "es", None]
    assert identify_language("Dúnadh an seandroichead inné tar éis na dtuilte sa chathair.") == "ga"
    assert [*map(language_of_label, ["als", "sq", "tl", "cbk"])] == ["gsw", "sq", "fil", "und"]
