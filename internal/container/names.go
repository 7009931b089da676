package container

import "strconv"

// The sections that more than one package knows.
const (
	// Encoding says how a text becomes a hypervector.
	Encoding = "encoding"
	// Scripts has, for each of the model's classifiers, the Texts that name its scripts.
	Scripts = "scripts"
	// Attachment is the data of profile.Model.Attach.
	Attachment = "attachment"
	// Aliases are Lists: other names for labels, such as one for a language in either of its scripts.
	Aliases = "aliases"
	// Spelling is a tagger's second classifier.
	Spelling = "spelling"
	// Weights are the Floats by which a transliterator ranks spellings.
	Weights = "weights"
	// Counts is the content of a shard.
	Counts = "counts"
)

// ClassifierName returns the name of a model's own classifier number i, from 0.
// A model of texts has one for each group of scripts, and a model of codes has one.
func ClassifierName(i int) string { return "classifier/" + strconv.Itoa(i) }

// SetClassifier gives the file the two sections of a learn.Classifier, under the name.
func (f *File) SetClassifier(name string, description, profiles []byte) {
	f.Sections[name], f.Sections[name+"/profiles"] = description, profiles
}

// Classifier returns what SetClassifier was given, or nils.
func (f *File) Classifier(name string) (description, profiles []byte) {
	return f.Sections[name], f.Sections[name+"/profiles"]
}

// SetLists gives the file a section of Lists, unless there are none.
func (f *File) SetLists(name string, lists map[string][]string) {
	if len(lists) > 0 {
		var w Writer
		w.Lists(lists)
		f.Sections[name] = w
	}
}
