// What the page says, in each of its languages. `{n}` and the like are filled in.
export const WORDS = {
  en: {
    locale: "en-GB",
    title: "Jadwal", tagline: "Who and what Arabic posts are talking about",
    language: "Language", window: "Window", type: "Type", source: "Source", dialect: "Dialect",
    search: "Find a name", close: "Close",
    "5m": "5 min", "1h": "Hour", "24h": "Day",
    all: "All", people: "People", places: "Places", organisations: "Organisations",
    PER: "Person", LOC: "Place", ORG: "Organisation",
    allSources: "All sources", noSource: "No source", allDialects: "All dialects",
    MSA: "Standard Arabic", EGY: "Egyptian", GLF: "Gulf", LEV: "Levantine", MGR: "Maghrebi",
    live: "Live", replay: "Replay, up to {time}", waiting: "Waiting for posts",
    offline: "Not connected; trying again", standby: "Catching up, or on standby",
    totals: "Posts: {posts} · Names: {names}",
    rising: "Rising", risingNote: "Far above their usual share {during}",
    during5m: "in the last 5 minutes", during1h: "in the last hour", during24h: "in the last day",
    top: "Most mentioned", topNote: "By the number of posts",
    posts: "Posts", postsNote: "A sample of the latest posts",
    new: "new", times: "{n}× usual",
    noRising: "No name is above its usual level.",
    noPast: "Rising names appear once there are earlier posts to compare with.",
    noTop: "No names in this window.", noPosts: "The sample has no post with this name.",
    choose: "Choose a name to read its posts.",
  },
  ar: {
    locale: "ar-u-ca-gregory-hc-h23-nu-latn",
    title: "جدول", tagline: "عمّن وعمّ تتحدث المنشورات العربية",
    language: "اللغة", window: "المدة", type: "النوع", source: "المصدر", dialect: "اللهجة",
    search: "ابحث عن اسم", close: "إغلاق",
    "5m": "5 دقائق", "1h": "ساعة", "24h": "يوم",
    all: "الكل", people: "أشخاص", places: "أماكن", organisations: "منظمات",
    PER: "شخص", LOC: "مكان", ORG: "منظمة",
    allSources: "كل المصادر", noSource: "بلا مصدر", allDialects: "كل اللهجات",
    MSA: "الفصحى", EGY: "المصرية", GLF: "الخليجية", LEV: "الشامية", MGR: "المغاربية",
    live: "مباشر", replay: "إعادة حتى {time}", waiting: "في انتظار المنشورات",
    offline: "انقطع الاتصال، تجري إعادة المحاولة", standby: "قيد التحديث أو في وضع الاحتياط",
    totals: "المنشورات: {posts} · الأسماء: {names}",
    rising: "في صعود", risingNote: "أعلى من المعتاد بكثير {during}",
    during5m: "في آخر 5 دقائق", during1h: "في آخر ساعة", during24h: "في آخر يوم",
    top: "الأكثر ذكرًا", topNote: "بحسب عدد المنشورات",
    posts: "المنشورات", postsNote: "عينة من أحدث المنشورات",
    new: "جديد", times: "المعتاد × {n}",
    noRising: "لا اسم يتجاوز معدله المعتاد.",
    noPast: "تظهر الأسماء الصاعدة حين تتوفر منشورات سابقة للمقارنة.",
    noTop: "لا أسماء في هذه المدة.", noPosts: "لا منشور بهذا الاسم في العينة.",
    choose: "اختر اسمًا لقراءة منشوراته.",
  },
  fr: {
    locale: "fr",
    title: "Jadwal", tagline: "De qui et de quoi parlent les publications en arabe",
    language: "Langue", window: "Période", type: "Type", source: "Source", dialect: "Dialecte",
    search: "Chercher un nom", close: "Fermer",
    "5m": "5 min", "1h": "Heure", "24h": "Jour",
    all: "Tout", people: "Personnes", places: "Lieux", organisations: "Organisations",
    PER: "Personne", LOC: "Lieu", ORG: "Organisation",
    allSources: "Toutes les sources", noSource: "Sans source", allDialects: "Tous les dialectes",
    MSA: "Arabe standard", EGY: "Égyptien", GLF: "Golfe", LEV: "Levantin", MGR: "Maghrébin",
    live: "En direct", replay: "Relecture, jusqu’au {time}", waiting: "En attente de publications",
    offline: "Connexion perdue ; nouvel essai", standby: "En rattrapage ou en réserve",
    totals: "Publications : {posts} · Noms : {names}",
    rising: "En hausse", risingNote: "Bien plus cités que d’habitude {during}",
    during5m: "depuis 5 minutes", during1h: "depuis une heure", during24h: "depuis un jour",
    top: "Les plus cités", topNote: "En nombre de publications",
    posts: "Publications", postsNote: "Un échantillon des dernières publications",
    new: "nouveau", times: "× {n}",
    noRising: "Aucun nom ne dépasse son niveau habituel.",
    noPast: "Les hausses apparaissent dès qu’il y a des publications antérieures à comparer.",
    noTop: "Aucun nom sur cette période.", noPosts: "L’échantillon ne contient pas ce nom.",
    choose: "Choisissez un nom pour lire ses publications.",
  },
};

export class Voice {
  constructor(language) {
    this.language = language;
    this.words = WORDS[language];
  }

  say(key, values = {}) {
    return this.words[key].replace(/\{(\w+)\}/g, (_, name) => values[name]);
  }

  number(value) {
    return value.toLocaleString(this.words.locale, { maximumFractionDigits: value < 10 ? 1 : 0 });
  }

  time(iso) {
    const date = new Date(iso);
    const today = date.toDateString() === new Date().toDateString();
    const style = { timeStyle: "short", ...(today ? {} : { dateStyle: "medium" }) };
    return date.toLocaleString(this.words.locale, style);
  }

  // The name in this language if there is one, then the spelling to show beneath it.
  names({ name, en, fr }) {
    const translated = this.language === "fr" ? (fr ?? en) : en;
    return this.language === "ar" || !translated ? [name, translated] : [translated, name];
  }
}
