// Package migrate opens a file of any released version as the sections of the
// present one. Profiles stay in place.
//
// It copies fields and checks little: the readers of the sections do that. What
// it writes is version 1 of each section, which later readers must go on accepting.
package migrate

import (
	"encoding/binary"
	"fmt"
	"hash/crc32"

	"github.com/hdlang/hdlang/internal/container"
)

// Open is container.Open for a file of any version.
func Open(data []byte, magic string) (*container.File, error) { return open(data, magic, false) }

// OpenTrusted is container.OpenTrusted for a file of any version.
func OpenTrusted(data []byte, magic string) (*container.File, error) { return open(data, magic, true) }

func open(data []byte, magic string, trusted bool) (*container.File, error) {
	version, err := container.VersionOf(data, magic)
	switch {
	case err != nil:
		return nil, err
	case version == 1:
		return openVersion1(data, magic, trusted)
	case trusted:
		return container.OpenTrusted(data, magic)
	}
	return container.Open(data, magic)
}

// openVersion1 reads a prelude, a body, and a checksum of both.
func openVersion1(data []byte, magic string, trusted bool) (*container.File, error) {
	end := len(data) - crc32.Size
	if !trusted && crc32.ChecksumIEEE(data[:end]) != binary.LittleEndian.Uint32(data[end:]) {
		return nil, fmt.Errorf("%w: it fails its checksum", container.ErrCorrupt)
	}
	v := version1{Reader: container.NewReader("body", data[container.PreludeBytes:end]), end: end}
	v.file = container.NewModel("", container.FirstFolding)
	v.file.Magic = magic
	v.settings()
	if magic == container.ShardMagic {
		v.shard()
	} else {
		v.model()
	}
	if err := v.Close(); err != nil {
		return nil, err
	}
	switch v.file.Kind {
	case "tag":
		return v.file, splitTagger(v.file, v.labels)
	case "translit":
		// Version 1 ranked every model's spellings by these.
		var weights container.Writer
		weights.Floats(0.42, 0.33, 0.34, -0.28, -2, -0.6, -0.85, -0.15, 0, 0)
		weights.Floats(0.21, 0.05, 0.42, -0.14, -1.6, -0.6, -0.64, -0.15, 0.41, 4)
		v.file.Sections[container.Weights] = weights
	}
	return v.file, nil
}

// splitTagger moves the second model, which a tagger's attachment ended with, to
// the classifier "spelling".
func splitTagger(f *container.File, tags int) error {
	const header, features = 22, 8
	own := header + tags + 4*(tags+1)*(features+tags) // then a flag for each tag, and the CRF's weights
	r := f.Reader(container.Attachment)
	f.Sections[container.Attachment] = r.Take(int64(own))
	nested := r.Take(int64(r.Len()))
	version, _ := container.VersionOf(nested, container.ModelMagic)
	if !r.Require(version == 1, "model") {
		return r.Err()
	}
	spelling, err := Open(nested, container.ModelMagic)
	if err != nil {
		return err
	}
	description, profiles := spelling.Classifier(container.ClassifierName(0))
	f.SetClassifier(container.Spelling, description, profiles)
	return nil
}
