# shellcheck shell=bash
# Fetches from the Debian mirror that this system uses, and installs nothing. apt checks every file
# against the archive's signed index.

# debian_open FOLDER TYPE SUITES [APT_OPTION...] reads indexes into FOLDER. TYPE is deb or deb-src.
debian_open() {
    local suite
    # shellcheck disable=SC2016 # apt fills it in
    mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' | sed -n 1p)
    [[ -n $mirror ]] || { echo "this needs Debian's package lists: run apt-get update" >&2; exit 1; }
    mkdir -p "$1/lists/partial"
    for suite in $3; do
        echo "$2 [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror $suite main"
    done >"$1/list"
    apt_options=(-qq -o "Dir::Etc::SourceList=$1/list" -o Dir::Etc::SourceParts=-
        -o "Dir::State::Lists=$1/lists" -o "Dir::Cache=$1" -o Dir::State::status=/dev/null
        -o "APT::Sandbox::User=$(id -un)" "${@:4}")
    apt-get "${apt_options[@]}" update
}

# debian_unpack_source PACKAGE FOLDER gives its authors' own archive: the newest that the mirror has.
debian_unpack_source() {
    local file folder digest
    mkdir -p "$2"
    while read -r file folder digest; do
        if /usr/lib/apt/apt-helper "${apt_options[@]}" download-file "$mirror$folder/$file" \
            "$2/$file" "SHA256:$digest" 2>"$2/download.log"; then
            tar -C "$2" --strip-components 1 -xf "$2/$file"
            echo "$file" >"$2/origin"
            return
        fi
    done < <(apt-cache "${apt_options[@]:1}" showsrc --only-source "$1" | awk '
        $1 == "Directory:" { folder = $2 }
        length($1) == 64 && $3 ~ /\.orig\.tar\.[a-z0-9]+$/ { file = $3; digest = $1 }
        !NF { print file, folder, digest }' | sort -Vr)
    cat "$2/download.log" >&2
    return 1
}

# debian_unpack_packages FOLDER PACKAGE...
debian_unpack_packages() (
    mkdir -p "$1"
    cd "$1" || exit
    apt-get "${apt_options[@]}" download "${@:2}"
    for package in *.deb; do
        dpkg-deb -x "$package" .
        rm "$package"
    done
)
