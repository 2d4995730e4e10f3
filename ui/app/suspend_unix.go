//go:build unix

package app

import "golang.org/x/sys/unix"

// canSuspend reports whether a shell could bring carlo back. With none, as
// under `ssh -t host carlo`, Bubble Tea would wait for ever to be continued.
func canSuspend() bool {
	session, _ := unix.Getsid(0)
	group, _ := unix.Getpgid(0)
	return group != session
}
