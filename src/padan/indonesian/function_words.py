"""Names for the single grammatical words that rules refer to.

With these a rule reads without a dictionary: `word == RELATIVE_MARKER` says more than
`word == "yang"`. Sets of words are data files in `wordlists`.
"""

THIRD_PERSON_CLITIC = "nya"  # bukunya: his, her or its book
THEY = "mereka"
HE_OR_SHE = "ia"
HE_OR_SHE_TOO = "iapun"  # ia and the particle -pun, written as one word
FIRST_PERSON_CLITIC = "ku"  # bukuku: my book; kuambil: I take
I_OR_CAVE = "gua"  # I, in Jakarta's speech; elsewhere a cave
INCLUSIVE_WE = "kita"
RELATIVE_MARKER = "yang"  # wanita yang datang: the woman who came
AGENT_PREFIX = "pe"  # tulis: to write; penulis: a writer
THAT = "itu"
THIS = "ini"
AND = "dan"
SELF = "diri"  # dirinya: himself or herself
ACCORDING_TO = "menurut"  # menurut Rina: according to Rina
INFORMAL_SAY = "bilang"  # Rina bilang: Rina said
OWN = "sendiri"  # rumahnya sendiri: his or her own house
CAUSATIVE_SUFFIX = "kan"  # bersihkan: make clean
EAT = "makan"  # It only looks as if it had that suffix.
UPON_PREFIX = "se"  # sesampainya: upon arriving
OR = "atau"
AS = "sebagai"  # sebagai ketua: as chairman
BY_AGENT = "oleh"  # dibaca oleh Sari: read by Sari
THUS = "demikian"  # "…," demikian kata Rina: so said Rina
THE_OTHER = "lainnya"  # korban lainnya: the other victims
ONE_PERSON = "seorang"  # seorang guru: a teacher
HAILING_FROM = "asal"  # klub asal Malang: the club from Malang
ABBREVIATED = "disingkat"  # (disingkat KPK): abbreviated to KPK
LANGUAGE = "bahasa"  # bahasa Inggris: English
TO_THANK = ("berterima", "kasih")  # One verb that is written as two words.
ACTIVE_VOICE_PREFIX = "me"  # membaca: to read
