package record

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// A File is one input: a path as given, or a file found in a folder.
type File struct {
	Path   string      // "-" for standard input
	Info   fs.FileInfo // nil for standard input
	Format Format      // as the options or the extension say; may be Auto

	folder string // the label that its folder gives it, if it was found in one
}

// Regular reports whether the file can be read twice and never keeps a reader waiting.
func (f File) Regular() bool { return f.Info != nil && f.Info.Mode().IsRegular() }

func (f File) name() string {
	if f.Info == nil {
		return "standard input"
	}
	return f.Path
}

// list expands paths into files, each folder's in the order of their names.
func list(paths []string, o *Options) ([]File, error) {
	if len(paths) == 0 {
		paths = []string{"-"}
	}
	var files []File
	for _, path := range paths {
		file, err := stat(path, o)
		found := []File{file}
		if err == nil && file.Info != nil && file.Info.IsDir() {
			found, err = listFolder(path, "", o)
		}
		if err == nil && found == nil {
			err = fmt.Errorf("%s: the folder holds no files", path)
		}
		if err != nil {
			return nil, err
		}
		files = append(files, found...)
	}
	return files, nil
}

// listFolder lists the files in a folder, at any depth. With no label yet, each
// of its subfolders gives its name as one; if it has none, it gives its own.
func listFolder(folder, label string, o *Options) (files []File, err error) {
	entries, err := children(folder, o)
	if err != nil {
		return nil, err
	}
	byLabel := o.labelled() && slices.ContainsFunc(entries, func(f File) bool { return f.Info.IsDir() })
	if label == "" && !byLabel {
		absolute, _ := filepath.Abs(folder) // the folder has just been read
		label = filepath.Base(absolute)
	}
	for _, entry := range entries {
		switch {
		case entry.Info.IsDir():
			found, err := listFolder(entry.Path, cmp.Or(label, filepath.Base(entry.Path)), o)
			if err != nil {
				return nil, err
			}
			files = append(files, found...)
		case label == "":
			o.note(entry.Path + ": skipped, as it is in no label's folder")
		default:
			entry.folder = label
			files = append(files, entry)
		}
	}
	return files, nil
}

// children lists a folder, following links and leaving out what systems and editors drop there.
func children(folder string, o *Options) ([]File, error) {
	entries, err := os.ReadDir(folder)
	if err != nil {
		return nil, err
	}
	var files []File
	for _, entry := range entries {
		name := strings.ToLower(entry.Name())
		if name[0] == '.' || strings.HasPrefix(name, "~$") || strings.HasSuffix(name, "~") ||
			name == "__macosx" || name == "thumbs.db" || name == "desktop.ini" {
			continue
		}
		file, err := stat(filepath.Join(folder, entry.Name()), o)
		if err != nil {
			return nil, err
		}
		files = append(files, file)
	}
	return files, nil
}

func stat(path string, o *Options) (File, error) {
	if path == "-" {
		return File{Path: path, Format: o.Format}, nil
	}
	info, err := os.Stat(path)
	if err != nil {
		return File{}, fmt.Errorf("%s: %w", path, errors.Unwrap(err))
	}
	if _, extension := SplitName(path); o.Format == Auto && !info.IsDir() {
		switch extension {
		case ".xlsx", ".xls", ".ods", ".numbers", ".parquet", ".docx", ".pdf":
			return File{}, fmt.Errorf("%s: %s files are not read: save it as CSV or plain text", path, extension)
		case ".zip", ".tar", ".tgz", ".xz", ".bz2", ".7z", ".rar":
			return File{}, fmt.Errorf("%s: %s files are not read: unpack it first", path, extension)
		}
	}
	return File{Path: path, Info: info, Format: cmp.Or(o.Format, FormatOf(path))}, nil
}
