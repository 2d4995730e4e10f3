package textfile

import (
	"fmt"
	"os"
)

// Stamp gives a text that changes when any of the files is saved. Asking by name
// sees a save by any editor, on any file system.
func Stamp(files []string) (stamp string) {
	for _, file := range files {
		if info, err := os.Stat(file); err == nil && info.Mode().IsRegular() {
			stamp += fmt.Sprintln(file, info.Size(), info.ModTime())
		}
	}
	return stamp
}
