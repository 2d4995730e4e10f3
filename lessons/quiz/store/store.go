// Package store keeps a student's progress in one SQLite file.
//
// No method fails. If the file cannot be used, the store carries on in memory
// with whatever it could read, and Problem says why nothing is being saved.
package store

import (
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"sync"
	"sync/atomic"

	"github.com/adrg/xdg"

	"carlo/lessons/data/textfile"
)

// FileName is the store's name within its directory.
const FileName = "progress.db"

// ErrNoHome is the Problem of a student who has no data directory.
var ErrNoHome = errors.New("there is no home directory: set CARLO_HOME")

// Store is safe for concurrent use, and so is its file by several processes.
type Store struct {
	path    string
	problem atomic.Pointer[error]
	later   queue

	mu sync.Mutex
	// db is nil until there is a file to read or something to save.
	db *sql.DB
	// version is the schema's, as the current transaction found it.
	version  int
	inMemory bool
	checked  bool
	closed   bool
}

// Open returns the store in $CARLO_HOME, or else in the platform's data
// directory. It touches no file: nothing is created until something is saved.
func Open() *Store {
	if dir := os.Getenv("CARLO_HOME"); dir != "" {
		return OpenIn(dir)
	}
	// Left to itself, xdg takes the root of the disk for a missing home.
	if _, err := os.UserHomeDir(); err != nil && !filepath.IsAbs(os.Getenv("XDG_DATA_HOME")) {
		s := &Store{inMemory: true}
		s.report(ErrNoHome)
		return s
	}
	return OpenIn(filepath.Join(xdg.DataHome, "carlo"))
}

// OpenIn is Open for a given directory.
func OpenIn(dir string) *Store { return &Store{path: filepath.Join(dir, FileName)} }

// Path returns the name of the store's file, which need not exist. It is "" if there is no home.
func (s *Store) Path() string { return s.path }

// Problem is nil while progress is being saved. Otherwise it says that it is
// not, and names the file and the cause. A fault is found by the first call
// that meets it, so ask again after each. Problem never waits for the disk.
func (s *Store) Problem() error {
	if problem := s.problem.Load(); problem != nil {
		return fmt.Errorf("progress is not being saved: %w", *problem)
	}
	return nil
}

// Check looks for damage anywhere in the file, and returns Problem. The first
// write does the same, which in a large store takes a moment.
func (s *Store) Check() error {
	s.use(checking, func(*transaction) {})
	return s.Problem()
}

// Close releases the file, once every write is on disk. A read that was still
// on its way then finds nothing.
func (s *Store) Close() {
	s.Settle()
	s.mu.Lock()
	defer s.mu.Unlock()
	s.closed = true
	s.disconnect()
}

type access uint8

const (
	reading access = iota
	checking
	writing
)

// use runs work in one transaction. If the file fails, work runs again in
// memory. A read of a store that does not exist yet runs nothing.
func (s *Store) use(need access, work func(*transaction)) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.closed && need != writing {
		return
	}
	err := explain(s.transact(need, work))
	if err != nil && !s.inMemory {
		s.report(textfile.Named(s.path, err))
		s.moveToMemory(!errors.Is(err, errDamaged) && !errors.Is(err, errNewer))
		err = s.transact(need, work)
	}
	if err != nil {
		s.report(err)
	}
}

// report keeps the first problem, which is the cause of any others.
func (s *Store) report(problem error) { s.problem.CompareAndSwap(nil, &problem) }

func (s *Store) transact(need access, work func(*transaction)) error {
	if err := s.connect(need == writing); err != nil || s.db == nil {
		return err
	}
	return inTransaction(s.db, need != writing, func(tx *transaction) {
		s.version = tx.version()
		if need != reading && !s.checked {
			tx.verify()
			s.checked = tx.err == nil
		}
		if need == writing {
			tx.migrate(s.version)
		}
		work(tx)
	})
}

func (s *Store) connect(create bool) (err error) {
	if s.db != nil {
		return nil
	}
	if s.inMemory {
		s.db, err = openDatabase(":memory:")
		return err
	}
	_, err = os.Stat(s.path)
	if errors.Is(err, fs.ErrNotExist) {
		if !create {
			return nil
		}
		err = os.MkdirAll(filepath.Dir(s.path), 0o700)
	}
	if err == nil {
		s.db, err = openDatabase(fileURI(s.path, "rwc"))
	}
	return err
}

func (s *Store) disconnect() {
	if s.db != nil {
		s.db.Close()
		s.db = nil
	}
}

// moveToMemory leaves the file for good. If its contents cannot be brought
// along, the student starts afresh, having been told of the first fault.
func (s *Store) moveToMemory(bringContents bool) {
	s.disconnect()
	s.inMemory, s.checked = true, true
	if bringContents && s.connect(true) == nil && copyFile(s.db, s.path) != nil {
		s.disconnect()
	}
}

// exec commits one statement.
func (s *Store) exec(statement string, args ...any) {
	s.use(writing, func(tx *transaction) { tx.exec(statement, args...) })
}

// list reads every row of a query into the fields that columns points at.
func list[T any](s *Store, query string, columns func(*T) []any) []T {
	return listSince(s, 1, query, columns)
}

// listSince is list for tables that came with a later schema. Only a write migrates a store.
func listSince[T any](s *Store, version int, query string, columns func(*T) []any, args ...any) (all []T) {
	s.use(reading, func(tx *transaction) {
		if s.version >= version {
			all = collect(tx, columns, query, args...)
		}
	})
	return all
}
