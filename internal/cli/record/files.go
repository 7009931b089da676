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

// list expands paths into files, each folder's in the order of their names.
func list(paths []string, o *Options) ([]File, error) {
	if len(paths) == 0 {
		paths = []string{"-"}
	}
	var files []File
	for _, path := range paths {
		if path == "-" {
			files = append(files, File{Path: path, Format: o.Format})
			continue
		}
		file, err := stat(path, o)
		if err != nil {
			return nil, err
		}
		found := []File{file}
		if file.Info.IsDir() {
			found, err = listFolder(path, o)
		}
		if err != nil {
			return nil, err
		}
		files = append(files, found...)
	}
	return files, nil
}

// listFolder lists a folder that the user named. In labelled input, each of its
// subfolders gives its name as a label; if it has none, it gives its own.
func listFolder(folder string, o *Options) ([]File, error) {
	entries, err := children(folder, o)
	if err != nil {
		return nil, err
	}
	absolute, err := filepath.Abs(folder)
	if err != nil {
		return nil, err
	}
	byLabel := o.labelled() && slices.ContainsFunc(entries, func(f File) bool { return f.Info.IsDir() })
	var files []File
	for _, entry := range entries {
		label := filepath.Base(absolute)
		if byLabel && !entry.Info.IsDir() {
			o.note(entry.Path + ": skipped, as it is in no label's folder")
			continue
		} else if byLabel {
			label = filepath.Base(entry.Path)
		}
		files, err = walk(files, entry, label, o)
		if err != nil {
			return nil, err
		}
	}
	if len(files) == 0 {
		return nil, &Error{Name: folder, Err: errors.New("the folder holds no files")}
	}
	return files, nil
}

// walk appends entry or, at any depth, the files in it.
func walk(files []File, entry File, label string, o *Options) ([]File, error) {
	if !entry.Info.IsDir() {
		entry.folder = label
		return append(files, entry), nil
	}
	entries, err := children(entry.Path, o)
	for i := 0; err == nil && i < len(entries); i++ {
		files, err = walk(files, entries[i], label, o)
	}
	return files, err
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
	info, err := os.Stat(path)
	if err != nil {
		return File{}, &Error{Name: path, Err: errors.Unwrap(err)}
	}
	_, extension := SplitName(path)
	format := cmp.Or(o.Format, extensions[extension])
	if format == Auto && !info.IsDir() {
		switch extension {
		case ".xlsx", ".xls", ".ods", ".numbers", ".parquet", ".docx", ".pdf":
			err = fmt.Errorf("%s files are not read: save it as CSV or plain text", extension)
		case ".zip", ".tar", ".tgz", ".xz", ".bz2", ".7z", ".rar":
			err = fmt.Errorf("%s files are not read: unpack it first", extension)
		}
		if err != nil {
			return File{}, &Error{Name: path, Err: err}
		}
	}
	return File{Path: path, Info: info, Format: format}, nil
}
