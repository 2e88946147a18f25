// The texts that "Fill in an example" puts in the forms.
"use strict";

// Indonesian verbs, each with its active form.
const ACTIVE_FORMS = {
  bantu: "membantu", bayar: "membayar", bangun: "membangun", bakar: "membakar", buang: "membuang",
  tulis: "menulis", tutup: "menutup", tanam: "menanam", tangkap: "menangkap", tekan: "menekan",
  ambil: "mengambil", angkat: "mengangkat", antar: "mengantar", ikat: "mengikat", ingat: "mengingat",
  injak: "menginjak",
};

const EXAMPLES = {
  story:
    "Sari dan Budi tiba di pasar. Mereka ingin membeli sebuah sepeda. " +
    'Sari membawa tabungannya, tetapi sepeda itu terlalu mahal. "Saya lelah," kata Budi.',
  news:
    "Menteri Kesehatan Laras Wibowo meresmikan sebuah rumah sakit di Kupang. " +
    "Ia berjanji menambah jumlah dokter.\n\n" +
    '"Kami butuh lebih banyak perawat," kata Laras. "Anggarannya sudah siap."',
  sentences: exampleSentences().join("\n"),
  words: [
    ...["makan", "makanan", "dimakan", "makannya"],
    ...["minum", "minuman", "diminum", "minumnya"],
    ...["tulis", "tulisan", "ditulis"],
    ...["main", "mainan", "mainnya"],
  ].join("\n"),
  verbs: Object.entries(ACTIVE_FORMS).flatMap(([stem, active]) => [stem, active, `di${stem}`]).join("\n"),
  inflections: Object.entries(ACTIVE_FORMS)
    .flatMap(([stem, active]) => [`${stem}\t${active}\tV;ACT`, `${stem}\tdi${stem}\tV;PASS`])
    .join("\n"),
  queries: "tarik\tV;ACT\nbawa\tV;ACT\najak\tV;PASS",
};

function exampleSentences() {
  const sentences = [];
  for (const who of ["He", "She"]) {
    for (const verb of ["is", "was"]) {
      for (const what of ["a pilot", "a nurse", "at home", "late", "very late"]) {
        sentences.push(`${who} ${verb} ${what}.`);
      }
    }
  }
  return sentences;
}
