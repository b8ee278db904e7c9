#!/bin/bash
# package.sh BUILD VERSION: makes a Debian package of what `make deb` installed under BUILD/deb/debian/tumble.
set -euo pipefail
umask 022
build=$1 version=$2 architecture=$(dpkg --print-architecture)
package=tumble_${version}_$architecture.deb
cd "$build/deb"
root=debian/tumble
mkdir $root/DEBIAN
strip --strip-unneeded $root/usr/bin/tumble $root/usr/lib/*/*.so."$version"
gzip -9n $root/usr/share/man/man1/tumble.1

# dpkg-shlibdeps finds what is linked. What is loaded on first use has to be named.
echo 'Source: tumble' > debian/control
linked=$(dpkg-shlibdeps -O -xtumble --ignore-missing-info $root/usr/bin/tumble $root/usr/lib/*/*.so."$version" 2>/dev/null)
package_behind() { dpkg-query -W -f='${Depends}' "$1" | tr , '\n' | grep -o "$2[^ ]*" | grep -v -- -dev | head -n 1; }
loaded="$(package_behind libassimp-dev libassimp), libgl1, libegl1, libgl1-mesa-dri, fonts-dejavu-core"

cat > $root/DEBIAN/control <<END
Package: tumble
Version: $version
Architecture: $architecture
Maintainer: The Tumble authors
Installed-Size: $(du -sk $root/usr | cut -f 1)
Depends: ${linked#shlibs:Depends=}, $loaded
Recommends: libfluidsynth3, timgm6mb-soundfont | sf3-soundfont-gm
Section: devel
Priority: optional
Description: rigid-body physics, 2D and 3D, for people who write BASIC
 Runs Blitz3D-style programs with physics commands added, records logs that
 replay bit for bit, and offers the same commands as a C library with bindings
 for other dialects.
END
echo 'activate-noawait ldconfig' > $root/DEBIAN/triggers
dpkg-deb --root-owner-group --build $root "../$package" > /dev/null
echo "The package is $build/$package."
