"""Repositories that tests make."""

import subprocess

from support.inspecting import write_files


def git(folder, *arguments, stdin=None):
    settings = ("user.name=t", "user.email=t@example.com", "protocol.file.allow=always")
    command = ["git", *(part for setting in settings for part in ("-c", setting)), *arguments]
    done = subprocess.run(command, cwd=folder, check=True, input=stdin, capture_output=True, text=True)
    return done.stdout.strip()


def commit_files(folder, files):
    """Starts a repository if there is none."""
    write_files(folder, files)
    git(folder, "init", "-qb", "main")
    git(folder, "add", "-A")
    git(folder, "commit", "-qm", "change")
    return folder
