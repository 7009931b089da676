package builtin

import (
	"slices"
	"strings"
)

// Name returns the English name of one of the detectors' labels, or "". A table
// is 2.4 MB smaller than x/text/language/display.
func Name(label string) string {
	i, ok := slices.BinarySearchFunc(names[:], label, func(n [2]string, label string) int { return strings.Compare(n[0], label) })
	if !ok {
		return ""
	}
	return names[i][1]
}

var names = [...][2]string{
	{"ab", "Abkhazian"}, {"af", "Afrikaans"}, {"ak", "Akan"}, {"am", "Amharic"},
	{"ar", "Arabic"}, {"as", "Assamese"}, {"ast", "Asturian"}, {"az", "Azerbaijani"},
	{"ba", "Bashkir"}, {"bas", "Basaa"}, {"be", "Belarusian"}, {"bem", "Bemba"},
	{"bg", "Bulgarian"}, {"bn", "Bengali"}, {"bn-Latn", "Bengali (romanised)"}, {"bo", "Tibetan"},
	{"br", "Breton"}, {"bs", "Bosnian"}, {"ca", "Catalan"}, {"ceb", "Cebuano"},
	{"ckb", "Sorani Kurdish"}, {"cnh", "Hakha Chin"}, {"cs", "Czech"}, {"cv", "Chuvash"},
	{"cy", "Welsh"}, {"da", "Danish"}, {"de", "German"}, {"dv", "Divehi"},
	{"dz", "Dzongkha"}, {"ee", "Ewe"}, {"el", "Greek"}, {"en", "English"},
	{"eo", "Esperanto"}, {"es", "Spanish"}, {"et", "Estonian"}, {"eu", "Basque"},
	{"fa", "Persian"}, {"ff", "Fula"}, {"fi", "Finnish"}, {"fj", "Fijian"},
	{"fo", "Faroese"}, {"fr", "French"}, {"fy", "Western Frisian"}, {"ga", "Irish"},
	{"gd", "Scottish Gaelic"}, {"gl", "Galician"}, {"gn", "Guarani"}, {"gu", "Gujarati"},
	{"gu-Latn", "Gujarati (romanised)"}, {"ha", "Hausa"}, {"he", "Hebrew"}, {"hi", "Hindi"},
	{"hi-Latn", "Hindi (romanised)"}, {"hmn", "Hmong"}, {"hr", "Croatian"}, {"hsb", "Upper Sorbian"},
	{"ht", "Haitian Creole"}, {"hu", "Hungarian"}, {"hy", "Armenian"}, {"ia", "Interlingua"},
	{"id", "Indonesian"}, {"ig", "Igbo"}, {"is", "Icelandic"}, {"it", "Italian"},
	{"ja", "Japanese"}, {"jv", "Javanese"}, {"ka", "Georgian"}, {"kab", "Kabyle"},
	{"kk", "Kazakh"}, {"km", "Khmer"}, {"kn", "Kannada"}, {"kn-Latn", "Kannada (romanised)"},
	{"ko", "Korean"}, {"ku", "Kurmanji Kurdish"}, {"kw", "Cornish"}, {"ky", "Kyrgyz"},
	{"la", "Latin"}, {"lb", "Luxembourgish"}, {"lg", "Luganda"}, {"ln", "Lingala"},
	{"lo", "Lao"}, {"lt", "Lithuanian"}, {"lv", "Latvian"}, {"mg", "Malagasy"},
	{"mhr", "Meadow Mari"}, {"mi", "Maori"}, {"min", "Minangkabau"}, {"mk", "Macedonian"},
	{"ml", "Malayalam"}, {"ml-Latn", "Malayalam (romanised)"}, {"mn", "Mongolian"}, {"mr", "Marathi"},
	{"mr-Latn", "Marathi (romanised)"}, {"ms", "Malay"}, {"mt", "Maltese"}, {"my", "Burmese"},
	{"nb", "Norwegian Bokmål"}, {"nd", "North Ndebele"}, {"nds", "Low German"}, {"ne", "Nepali"},
	{"nl", "Dutch"}, {"nn", "Norwegian Nynorsk"}, {"nr", "South Ndebele"}, {"nso", "Northern Sotho"},
	{"ny", "Chichewa"}, {"oc", "Occitan"}, {"om", "Oromo"}, {"or", "Odia"},
	{"pa", "Punjabi"}, {"pa-Latn", "Punjabi (romanised)"}, {"pcm", "Nigerian Pidgin"}, {"pl", "Polish"},
	{"ps", "Pashto"}, {"pt", "Portuguese"}, {"qu", "Quechua"}, {"rm", "Romansh"},
	{"rn", "Kirundi"}, {"ro", "Romanian"}, {"ru", "Russian"}, {"rw", "Kinyarwanda"},
	{"sa", "Sanskrit"}, {"sah", "Yakut"}, {"sd", "Sindhi"}, {"sd-Latn", "Sindhi (romanised)"},
	{"se", "Northern Sami"}, {"si", "Sinhala"}, {"si-Latn", "Sinhala (romanised)"}, {"sk", "Slovak"},
	{"sl", "Slovenian"}, {"sm", "Samoan"}, {"sn", "Shona"}, {"so", "Somali"},
	{"sq", "Albanian"}, {"sr", "Serbian"}, {"sr-Latn", "Serbian (Latin)"}, {"ss", "Swati"},
	{"st", "Southern Sotho"}, {"su", "Sundanese"}, {"sv", "Swedish"}, {"sw", "Swahili"},
	{"ta", "Tamil"}, {"ta-Latn", "Tamil (romanised)"}, {"te", "Telugu"}, {"te-Latn", "Telugu (romanised)"},
	{"tg", "Tajik"}, {"th", "Thai"}, {"ti", "Tigrinya"}, {"tk", "Turkmen"},
	{"tl", "Tagalog"}, {"tn", "Tswana"}, {"to", "Tongan"}, {"tr", "Turkish"},
	{"ts", "Tsonga"}, {"tt", "Tatar"}, {"ty", "Tahitian"}, {"ug", "Uyghur"},
	{"uk", "Ukrainian"}, {"und", "Undetermined"}, {"ur", "Urdu"}, {"ur-Latn", "Urdu (romanised)"},
	{"uz", "Uzbek"}, {"ve", "Venda"}, {"vi", "Vietnamese"}, {"war", "Waray"},
	{"wo", "Wolof"}, {"xh", "Xhosa"}, {"yi", "Yiddish"}, {"yo", "Yoruba"},
	{"yue", "Cantonese"}, {"zh-Hans", "Simplified Chinese"}, {"zh-Hant", "Traditional Chinese"}, {"zu", "Zulu"},
}
