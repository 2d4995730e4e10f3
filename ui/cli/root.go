// Package cli is carlo's command line.
package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"os/signal"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"strings"
	"syscall"
	"time"

	"carlo/lessons/quiz/store"
	"carlo/ui/app"

	"github.com/spf13/cobra"
)

// version is set by the Makefile.
var version string

// Main runs carlo and returns its exit status.
func Main() int {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	defer stop()
	// A command that is stuck in a read has this long to notice and tidy up. Bubble
	// Tea alone may take a second, waiting for a slow terminal's last answers.
	defer context.AfterFunc(ctx, func() { time.Sleep(3 * time.Second); os.Exit(interrupted) })()
	args := os.Args[1:]
	if runtime.GOOS == "windows" {
		args = expandPatterns(args)
	}
	cobra.MousetrapHelpText = "" // or Cobra refuses to be started by a double click
	return Execute(ctx, args, os.Stdin, os.Stdout, os.Stderr)
}

// The exit statuses other than 0.
const failed, badCall, interrupted = 1, 2, 130

// Execute runs one command line and returns its exit status.
func Execute(ctx context.Context, args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	s := store.Open() // which touches no file until it is used
	defer s.Close()
	protectFiles(stdin, s)
	root := rootCommand(s)
	root.SetArgs(args)
	root.SetIn(stdin)
	root.SetOut(stdout)
	root.SetErr(stderr)
	err := root.ExecuteContext(ctx)
	switch {
	case err == nil:
		return 0
	case errors.Is(err, context.Canceled):
		return interrupted
	}
	warn(root, err)
	if _, ok := errors.AsType[usageError](err); ok {
		return badCall
	}
	return failed
}

// usageError is a fault in the call itself.
type usageError struct{ error }

func (e usageError) Unwrap() error { return e.error }

// usage marks err as the caller's fault, unless it is a file that could not be read.
func usage(err error) error {
	if _, unreadable := errors.AsType[*fs.PathError](err); err == nil || unreadable {
		return err
	}
	return usageError{err}
}

func usagef(format string, args ...any) error { return usage(fmt.Errorf(format, args...)) }

// takes checks that a command has from least to most arguments.
func takes(least, most int) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		line := strings.TrimSuffix(cmd.UseLine(), " [flags]")
		switch {
		case len(args) < least:
			return usagef("something is missing: the call is `%s`", line)
		case len(args) > most && strings.Contains(args[most], "=") && cmd.Flag("set") != nil:
			return usagef("a setting goes after --set, as in `--set '%s'`", args[most])
		case len(args) > most && filepath.Ext(args[most]) != "" && cmd.Flag("output") != nil:
			return usagef("the file to write goes after -o, as in `-o %s`", args[most])
		case len(args) > most:
			return usagef("%q is one argument too many: the call is `%s`", args[most], line)
		}
		return nil
	}
}

func rootCommand(s *store.Store) *cobra.Command {
	root := openCommand(s)
	root.Version, root.SilenceErrors, root.SilenceUsage = buildVersion(), true, true
	root.SetVersionTemplate("carlo {{.Version}}\n")
	root.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		return usagef("%w (see `%s --help`)", err, cmd.CommandPath())
	})
	addChoice(root, "theme", "", "colours", app.ThemeNames...)
	addChoice(root, "glyphs", "", "what plots are drawn with", app.GlyphNames...)
	addChoice(root, "autoplay", "", "whether scenes play on their own", "on", "off")
	root.AddCommand(
		listCommand(),
		runCommand(),
		exportCommand(),
		fitCommand(s),
		diagnoseCommand(s),
		quizCommand(s),
		presentCommand(s),
		cardsCommand(s),
		deckCommand(s),
		statsCommand(s),
	)
	return root
}

func buildVersion() string {
	info, ok := debug.ReadBuildInfo()
	if !ok {
		return version
	}
	return cmp.Or(version, info.Main.Version, "(devel)")
}
