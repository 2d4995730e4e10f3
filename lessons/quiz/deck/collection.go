package deck

import (
	"cmp"
	"database/sql"
	"encoding/binary"
	"encoding/json"
	"errors"
	"net/url"
	"path/filepath"
	"strings"
	"sync"

	"modernc.org/sqlite"

	"carlo/lessons/markup"
)

type noteType struct {
	fields    []string
	templates []template
	// hidingRules are those of its style sheet that hide elements.
	hidingRules string
}

// SQLite will not read a table whose collation it lacks, and Anki has its own.
var registerUnicase = sync.OnceValue(func() error {
	return sqlite.RegisterCollationUtf8("unicase", func(a, b string) int {
		return strings.Compare(strings.ToLower(a), strings.ToLower(b))
	})
})

// readCollection adds the notes of an Anki collection, oldest first.
func (c *collector) readCollection(path string) error {
	address := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/"), RawQuery: "mode=ro&immutable=1"}
	file, err := sql.Open("sqlite", address.String())
	if err != nil {
		return err
	}
	defer file.Close()
	db := &collection{file, registerUnicase()}
	noteTypes := db.typesFromJSON
	var isView bool
	for range db.rows(`SELECT type = 'view' FROM sqlite_master WHERE type = 'view' OR name = 'templates'`, &isView) {
		// Anki makes no views, and reading one could take for ever.
		if isView {
			return errors.New("not a database that Anki wrote")
		}
		noteTypes = db.typesFromTables
	}
	kinds, cards := noteTypes(), map[int64][]int{}
	var id, kind int64
	var ordinal int
	for range db.rows(`SELECT nid, ord FROM cards ORDER BY ord`, &id, &ordinal) {
		cards[id] = append(cards[id], ordinal)
	}
	var guid, fields string
	for range db.rows(`SELECT id, guid, mid, flds FROM notes ORDER BY id`, &id, &guid, &kind, &fields) {
		c.addPackagedNote(guid, kinds[kind], strings.SplitN(fields, "\x1f", maxColumns), cards[id])
	}
	return db.err
}

// collection is a database whose queries yield nothing after the first fault.
type collection struct {
	*sql.DB
	err error
}

// rows scans each row of a query into the same variables.
func (db *collection) rows(query string, into ...any) func(yield func() bool) {
	return func(yield func() bool) {
		rows, err := db.Query(query)
		db.err = cmp.Or(db.err, err)
		if err != nil {
			return
		}
		defer rows.Close()
		for count := 0; db.err == nil && rows.Next(); count++ {
			db.err = rows.Scan(into...)
			if count == maxCards {
				db.err = errTooMany
			}
			if db.err == nil && !yield() {
				return
			}
		}
		db.err = cmp.Or(db.err, rows.Err())
	}
}

// typesFromJSON reads the note types of schema 11, which Anki wrote until
// 2.1.49 and writes still for older versions.
func (db *collection) typesFromJSON() map[int64]noteType {
	var models map[int64]struct {
		CSS   string
		Flds  []struct{ Name string }
		Tmpls []struct{ Qfmt, Afmt string }
	}
	var source []byte
	for range db.rows(`SELECT models FROM col LIMIT 1`, &source) {
		db.err = json.Unmarshal(source, &models)
	}
	kinds := map[int64]noteType{}
	for id, model := range models {
		kind := noteType{hidingRules: markup.HidingRules(model.CSS)}
		for _, field := range model.Flds {
			kind.fields = append(kind.fields, field.Name)
		}
		for _, t := range model.Tmpls {
			kind.templates = append(kind.templates, newTemplate(t.Qfmt, t.Afmt))
		}
		kinds[id] = kind
	}
	return kinds
}

// typesFromTables reads the note types of schema 15 and later.
func (db *collection) typesFromTables() map[int64]noteType {
	var id int64
	var value []byte
	fields, templates, kinds := map[int64][]string{}, map[int64][]template{}, map[int64]noteType{}
	for range db.rows(`SELECT ntid, name FROM fields ORDER BY ntid, ord`, &id, &value) {
		fields[id] = append(fields[id], string(value))
	}
	for range db.rows(`SELECT ntid, config FROM templates ORDER BY ntid, ord`, &id, &value) {
		templates[id] = append(templates[id], newTemplate(protobufText(value, 1), protobufText(value, 2)))
	}
	for range db.rows(`SELECT id, config FROM notetypes`, &id, &value) {
		kinds[id] = noteType{fields[id], templates[id], markup.HidingRules(protobufText(value, 3))}
	}
	return kinds
}

// protobufText finds a string field in a protobuf message. Anki puts only
// numbers and strings before those that carlo needs.
func protobufText(message []byte, number byte) string {
	const lengthDelimited = 2
	for len(message) > 0 {
		tag := message[0]
		value, size := binary.Uvarint(message[1:])
		if tag&7 != lengthDelimited {
			value = 0
		}
		if size <= 0 || value > uint64(len(message)-1-size) {
			break
		}
		message = message[1+size:]
		if tag == number<<3|lengthDelimited {
			return string(message[:value])
		}
		message = message[value:]
	}
	return ""
}
