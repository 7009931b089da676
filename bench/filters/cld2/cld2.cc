// CLD2 as a filter: a language code for each line of standard input.
//
//   cld2 -list    prints the languages that it has
//   cld2 -time    prints the nanoseconds of one warm pass over the lines, held in memory
#include <malloc.h>

#include <chrono>
#include <cstdio>
#include <iostream>
#include <sstream>
#include <string>
#include <vector>

#include <cld2/internal/cld2tablesummary.h>
#include <cld2/internal/lang_script.h>
#include <cld2/public/compact_lang_det.h>
#include <cld2/public/encodings.h>

namespace CLD2 {
extern const CLD2TableSummary kQuad_obj;
}

namespace {

// Without the best-effort flag, CLD2 declines to answer for most short texts.
const char* Detect(const std::string& text) {
  static const CLD2::CLDHints no_hints{nullptr, nullptr, CLD2::UNKNOWN_ENCODING, CLD2::UNKNOWN_LANGUAGE};
  CLD2::Language languages[3];
  int shares[3], letter_bytes;
  double scores[3];
  bool is_reliable;
  return CLD2::LanguageCode(CLD2::ExtDetectLanguageSummary(text.c_str(), text.size(), /*is_plain_text=*/true, &no_hints,
                                                           CLD2::kCLDFlagBestEffort, languages, shares, scores,
                                                           /*resultchunkvector=*/nullptr, &letter_bytes, &is_reliable));
}

// A language is known by its quadgrams, by its Han characters, or by a script that no other uses.
void List() {
  std::istringstream names(std::string(CLD2::kQuad_obj.kRecognizedLangScripts) + " ja ko zh");
  for (std::string name; names >> name;) std::cout << name << '\n';
  for (int i = 0; i < CLD2::NUM_ULSCRIPTS; i++) {
    auto script = static_cast<CLD2::ULScript>(i);
    if (CLD2::ULScriptRecognitionType(script) == CLD2::RTypeOne) {
      std::cout << CLD2::LanguageCode(CLD2::DefaultLanguage(script)) << '\n';
    }
  }
}

void Time() {
  std::vector<std::string> texts;
  for (std::string text; std::getline(std::cin, text);) texts.push_back(text);
  std::chrono::nanoseconds elapsed;
  for (int pass = 0; pass < 2; pass++) {
    auto start = std::chrono::steady_clock::now();
    for (const auto& text : texts) Detect(text);
    elapsed = std::chrono::steady_clock::now() - start;
  }
  std::cout << elapsed.count() << '\n';
}

}  // namespace

int main(int argc, char** argv) {
  // Every call allocates and frees big buffers. By default glibc would hand them back
  // to the kernel each time, and the benchmark would measure that and not CLD2.
  mallopt(M_MMAP_THRESHOLD, 32 << 20);
  mallopt(M_TRIM_THRESHOLD, 128 << 20);
  std::ios::sync_with_stdio(false);
  std::cin.tie(nullptr);

  const std::string mode = argc > 1 ? argv[1] : "";
  if (mode == "-list") {
    List();
  } else if (mode == "-time") {
    Time();
  } else {
    for (std::string text; std::getline(std::cin, text);) std::cout << Detect(text) << '\n';
  }
  return std::cout.flush() ? 0 : 1;
}
