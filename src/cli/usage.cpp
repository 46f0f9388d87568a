#include "cli/usage.h"

#include <fmt/core.h>
#include <algorithm>
#include <cstdint>

#include "base/names.h"
#include "base/version.h"

namespace solassay::cli {
namespace {

enum class Shell : std::uint8_t { Bash, Zsh, Fish };
constexpr Names<Shell, 3> kShells{"shell", {"bash", "zsh", "fish"}};

bool is_flag(const Usage::Argument& argument) { return argument.name.starts_with('-'); }

std::string roff(std::string_view text) { return "\\&" + replace_all(text, "-", "\\-"); }

// For any of the three shells, and for the brackets of zsh's `_arguments`.
std::string quoted(std::string text) {
  std::erase_if(text, [](char c) { return contains("'\\[]", {&c, 1}); });
  return text;
}

// For completion, a command has the flags of all of its own.
std::vector<Usage::Argument> arguments_of(const Usage& command) {
  std::vector<Usage::Argument> all = command.arguments;
  for (const Usage& own : command.commands) {
    std::ranges::copy_if(
        own.arguments, std::back_inserter(all), [&](const Usage::Argument& argument) {
          return std::ranges::count(all, argument.name, &Usage::Argument::name) == 0;
        });
  }
  return all;
}

std::string commands_of(const Usage& command) {
  std::vector<std::string> names;
  names.reserve(command.commands.size());
  for (const Usage& own : command.commands) names.push_back(own.name);
  return join(names, " ");
}

// Each command that can be run, by all the words of its name.
std::vector<Usage> runnable(const std::vector<Usage>& commands) {
  std::vector<Usage> all;
  for (const Usage& command : commands) {
    if (command.commands.empty()) all.push_back(command);
    for (const Usage& own : command.commands)
      all.emplace_back(own).name = command.name + " " + own.name;
  }
  return all;
}

std::string bash_script(const std::vector<Usage>& commands) {
  std::string cases;
  std::string names;
  for (const Usage& command : commands) {
    std::string flags;
    for (const Usage::Argument& argument : arguments_of(command))
      flags += is_flag(argument) ? argument.name + " " : "";
    cases += fmt::format("    {}) words='{}--help' own='{}' ;;\n", command.name, flags,
                         commands_of(command));
    names += command.name + " ";
  }
  return fmt::format(R"sh(_solassay() {{
  local word=${{COMP_WORDS[COMP_CWORD]}} words= own=
  case ${{COMP_WORDS[1]}} in
{}  esac
  [[ $word == -* ]] || words=
  [[ $word == -* ]] || ((COMP_CWORD != 2)) || words=$own
  ((COMP_CWORD > 1)) || words='{}--help --version'
  mapfile -t COMPREPLY < <(compgen -W "$words" -- "$word")
}}
complete -o default -F _solassay solassay
)sh",
                     cases, names);
}

std::string zsh_script(const std::vector<Usage>& commands) {
  std::string cases;
  std::string names;
  for (const Usage& command : commands) {
    names += fmt::format("  '{}:{}'\n", command.name, quoted(command.help));
    cases += fmt::format("  {}) _arguments \\\n", command.name);
    for (const Usage::Argument& argument : arguments_of(command)) {
      if (!is_flag(argument)) continue;
      cases += fmt::format("    '*{}[{}]{}' \\\n", argument.name, quoted(argument.help),
                           argument.value.empty() ? "" : ":" + quoted(argument.value) + ":_files");
    }
    if (!command.commands.empty())
      cases += fmt::format("    '1:command:({})' \\\n", commands_of(command));
    cases += "    '*:file:_files' ;;\n";
  }
  return fmt::format(R"sh(#compdef solassay
local -a names=(
{})
((CURRENT > 2)) || {{ _describe command names; return; }}
shift words
((CURRENT--))
case $words[1] in
{}esac
)sh",
                     names, cases);
}

std::string fish_script(const std::vector<Usage>& commands) {
  std::string out;
  for (const Usage& command : commands) {
    out += fmt::format("complete -c solassay -n __fish_use_subcommand -f -a {} -d '{}'\n",
                       command.name, quoted(command.help));
    for (const Usage& own : command.commands)
      out += fmt::format("complete -c solassay -n '__fish_seen_subcommand_from {}' -a {} -d '{}'\n",
                         command.name, own.name, quoted(own.help));
    for (const Usage::Argument& argument : arguments_of(command)) {
      if (!is_flag(argument)) continue;
      out +=
          fmt::format("complete -c solassay -n '__fish_seen_subcommand_from {}' -l {}{} -d '{}'\n",
                      command.name, argument.name.substr(2), argument.value.empty() ? "" : " -r",
                      quoted(argument.help));
    }
  }
  return out;
}

}  // namespace

std::string manual_page(const std::vector<Usage>& commands) {
  std::string body;
  for (const Usage& command : runnable(commands)) {
    body += fmt::format(".SS {}\n{}.\n.PP\nExample:\n.B {}\n", command.name, roff(command.help),
                        roff(command.example));
    for (const Usage::Argument& argument : command.arguments) {
      body += fmt::format(
          ".TP\n\\fB{}\\fR{}\n{}\n", roff(argument.name),
          argument.value.empty() || !is_flag(argument) ? "" : " \\fI" + argument.value + "\\fR",
          roff(argument.help));
    }
  }
  return fmt::format(R"(.TH SOLASSAY 1 "" "solassay {}"
.SH NAME
solassay \- audit Solidity contracts, and measure which auditor to trust
.SH SYNOPSIS
.B solassay
.I command
.RI [ arguments ]
.SH COMMANDS
{}.SH EXIT STATUS
.TP
.B 0
Done.
.TP
.B 1
An audit has findings at or above \fB\-\-fail\-on\fR.
.TP
.B 2
Bad usage or input.
.TP
.B 3
Incomplete: work is left to run, or code was not analysed.
It wins over 1.
.SH SEE ALSO
The full manual, with formats, variables and limits, is installed in
.IR share/doc/solassay .
)",
                     program_version(), body);
}

std::string completion_script(const std::string& shell, const std::vector<Usage>& commands) {
  const Shell wanted = kShells.parse(shell);
  if (wanted == Shell::Bash) return bash_script(commands);
  return wanted == Shell::Zsh ? zsh_script(commands) : fish_script(commands);
}

}  // namespace solassay::cli
