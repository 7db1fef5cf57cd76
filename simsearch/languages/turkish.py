"""Turkish: the general letters and code. The dotted and the dotless i each have their own capital."""

from simsearch.languages import generic

LANGUAGE = generic.LANGUAGE._replace(
    name="tr",
    needs_dictionary=True,
    capitals=(("i", "İ"), ("ı", "I")),
    alphabet="abcçdefgğhıijklmnoöprsştuüvyz",
    vowels="aeıioöuü",
)
