#!/bin/bash
# sources.sh FOLDER NAME/RELEASE...: unpacks each of Debian's source packages as FOLDER/NAME, unless it is there.
# It uses the system's own mirror, with lists of its own, so it needs no root and changes nothing.
set -euo pipefail
mkdir -p "$1" && cd "$1" && shift
wanted=()
for package; do [ -d "${package%/*}" ] || wanted+=("$package"); done
[ ${#wanted[@]} -gt 0 ] || exit 0

mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Created-By: Packages' 'Label: Debian' | sed -n 1p)
[ -n "$mirror" ] || { echo "apt knows no Debian mirror to get sources from. Run apt-get update." >&2; exit 1; }
rm -rf apt && mkdir -p apt/lists/partial apt/none && cd apt
printf '%s\n' "${wanted[@]#*/}" | sort -u | while read -r release; do
    echo "deb-src [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror $release main"
done > sources.list
apt=(apt-get -qq -o Acquire::Retries=5 -o APT::Sandbox::User="$(id -un)" -o Dir::Cache="$PWD" -o Dir::State::Lists="$PWD/lists"
    -o Dir::Etc::SourceList="$PWD/sources.list" -o Dir::Etc::SourceParts="$PWD/none")
"${apt[@]}" update
for package in "${wanted[@]}"; do
    name=${package%/*}
    echo "  GET $name"
    "${apt[@]}" source --download-only --only-source "$package" > /dev/null
    dpkg-source -q --no-check -x "$name"_*.dsc "$name" > /dev/null
    mv "$name" ..
done
cd .. && rm -r apt
