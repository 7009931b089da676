# Installs the Debian packages that the other steps need and the machine lacks.

missing=()
for package in curl fasttext g++ git libcld2-dev make python3 qemu-user time unzip zip; do
	[[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] || missing+=("$package")
done
if ((${#missing[@]})); then
	apt-get update -qq
	DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}"
fi
