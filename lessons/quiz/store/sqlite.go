package store

import (
	"context"
	"database/sql"
	_ "embed"
	"errors"
	"fmt"
	"net/url"
	"time"

	"modernc.org/sqlite"
	codes "modernc.org/sqlite/lib"
)

//go:embed schema.sql
var schema1 string

//go:embed schema2.sql
var schema2 string

// migrations[i] takes a store from version i to i+1. An empty file is version 0.
var migrations = []string{schema1, schema2}

var (
	errDamaged = errors.New("damaged, and left untouched: move it aside to start afresh")
	errNewer   = errors.New("written by a newer carlo, and left untouched: upgrade carlo to use it")
)

func fileURI(path, mode string) string { return "file:" + url.PathEscape(path) + "?mode=" + mode }

// openDatabase keeps SQLite's rollback journal: unlike a write-ahead log, it
// works on a network drive and can be read from a read-only disk.
func openDatabase(name string) (*sql.DB, error) {
	if name != ":memory:" {
		// A write takes its lock at once, so that two processes queue and never deadlock.
		name += "&_txlock=immediate&_pragma=busy_timeout(10000)"
	}
	db, err := sql.Open("sqlite", name)
	if err == nil {
		// A second connection to memory would be a second, empty database.
		db.SetMaxOpenConns(1)
	}
	return db, err
}

// transaction runs nothing after its first fault.
type transaction struct {
	sql *sql.Tx
	err error
}

// inTransaction commits work, unless it meets a fault.
func inTransaction(db *sql.DB, readOnly bool, work func(*transaction)) error {
	begun, err := db.BeginTx(context.Background(), &sql.TxOptions{ReadOnly: readOnly})
	if err != nil {
		return err
	}
	defer begun.Rollback() //nolint:errcheck // It fails only if the transaction is over.
	tx := &transaction{sql: begun}
	work(tx)
	if tx.err != nil {
		return tx.err
	}
	return begun.Commit()
}

func (tx *transaction) exec(statement string, args ...any) {
	if tx.err == nil {
		_, tx.err = tx.sql.Exec(statement, args...)
	}
}

// row scans the one row of a query.
func (tx *transaction) row(into []any, query string, args ...any) {
	if tx.err == nil {
		tx.err = tx.sql.QueryRow(query, args...).Scan(into...)
	}
}

// collect reads every row of a query into the fields that columns points at.
func collect[T any](tx *transaction, columns func(*T) []any, query string, args ...any) (all []T) {
	if tx.err != nil {
		return nil
	}
	rows, err := tx.sql.Query(query, args...)
	if err != nil {
		tx.err = err
		return nil
	}
	defer rows.Close()
	var row T
	for fields := columns(&row); rows.Next(); all = append(all, row) {
		if rows.Scan(fields...) != nil {
			tx.err = errDamaged
			return nil
		}
	}
	tx.err = rows.Err()
	return all
}

func (tx *transaction) migrate(from int) {
	for _, statements := range migrations[from:] {
		tx.exec(statements)
	}
}

// version returns the schema's. It is asked in every transaction, since another carlo may change the answer.
func (tx *transaction) version() (version int) {
	var tables int
	tx.row([]any{&version, &tables}, `SELECT user_version, (SELECT count(*) FROM sqlite_schema) FROM pragma_user_version`)
	switch {
	case version > len(migrations):
		tx.err = errNewer
	case tables > 0 && version < 1:
		tx.err = errDamaged
	case tables > 0:
		return version
	}
	return 0
}

// verify looks for damage anywhere in the file.
func (tx *transaction) verify() {
	verdict := "ok"
	tx.row([]any{&verdict}, `PRAGMA quick_check(1)`)
	if verdict != "ok" {
		tx.err = errDamaged
	}
}

// explain puts SQLite's errors in a student's words.
func explain(err error) error {
	cause, ok := errors.AsType[*sqlite.Error](err)
	if !ok {
		return err
	}
	switch cause.Code() & 0xff {
	case codes.SQLITE_CORRUPT, codes.SQLITE_NOTADB:
		return errDamaged
	case codes.SQLITE_READONLY:
		return errors.New("read-only")
	case codes.SQLITE_CANTOPEN, codes.SQLITE_PERM:
		return errors.New("cannot be opened for writing")
	case codes.SQLITE_FULL:
		return errors.New("the disk is full")
	case codes.SQLITE_BUSY:
		return errors.New("locked by another program")
	}
	return err
}

// copyFile fills an empty database from the store at path, which it only reads.
func copyFile(db *sql.DB, path string) error {
	if _, err := db.Exec(`ATTACH ? AS disk`, fileURI(path, "ro")); err != nil {
		return err
	}
	err := inTransaction(db, false, func(tx *transaction) {
		tx.migrate(0)
		for _, table := range collect(tx, func(name *string) []any { return []any{name} },
			`SELECT name FROM main.sqlite_schema WHERE type = 'table' AND name NOT LIKE 'sqlite%' AND name IN (SELECT name FROM disk.sqlite_schema)`) {
			tx.exec(fmt.Sprintf(`INSERT INTO main.%[1]s SELECT * FROM disk.%[1]s`, table))
		}
	})
	if err == nil {
		_, err = db.Exec(`DETACH disk`)
	}
	return err
}

// instant reads a column of Unix milliseconds into a time.
type instant struct{ *time.Time }

func (i instant) Scan(column any) error {
	milliseconds, ok := column.(int64)
	if !ok {
		return errDamaged
	}
	*i.Time = time.UnixMilli(milliseconds)
	return nil
}
