"""The irregular inflections of English, and what the regular rules would make of each stem."""

import functools
import re

# A stem, then its past forms.
VERBS = """
    arise/arose,arisen awake/awoke,awoken bear/bore,borne beat/beat,beaten become/became begin/began,begun
    bend/bent bet/bet bid/bid bind/bound bite/bit,bitten bleed/bled blow/blew,blown break/broke,broken
    breed/bred bring/brought broadcast/broadcast build/built burst/burst buy/bought cast/cast catch/caught
    choose/chose,chosen cling/clung come/came cost/cost creep/crept cut/cut deal/dealt dig/dug do/did,done
    draw/drew,drawn drink/drank,drunk drive/drove,driven eat/ate,eaten fall/fell,fallen feed/fed feel/felt
    fight/fought find/found flee/fled fling/flung fly/flew,flown forbid/forbade,forbidden
    foresee/foresaw,foreseen forget/forgot,forgotten forgive/forgave,forgiven forsake/forsook,forsaken
    freeze/froze,frozen get/got,gotten give/gave,given go/went,gone grind/ground grow/grew,grown hang/hung
    have/had hear/heard hide/hid,hidden hit/hit hold/held hurt/hurt keep/kept kneel/knelt know/knew,known
    lay/laid lead/led leave/left lend/lent let/let light/lit lose/lost make/made mean/meant meet/met
    mislead/misled mistake/mistook,mistaken misunderstand/misunderstood overcome/overcame overhear/overheard
    override/overrode,overridden overrun/overran oversee/oversaw,overseen oversleep/overslept
    overtake/overtook,overtaken overthrow/overthrew,overthrown overwrite/overwrote,overwritten pay/paid
    put/put quit/quit read/read rebuild/rebuilt redo/redid,redone remake/remade repay/repaid rerun/reran,rerun
    resend/resent reset/reset rethink/rethought rewind/rewound rewrite/rewrote,rewritten rid/rid
    ride/rode,ridden ring/rang,rung rise/rose,risen run/ran,run say/said see/saw,seen seek/sought sell/sold
    send/sent set/set shake/shook,shaken shed/shed shine/shone shoot/shot shrink/shrank,shrunk shut/shut
    sing/sang,sung sink/sank,sunk sit/sat slay/slew,slain sleep/slept slide/slid sling/slung slit/slit
    speak/spoke,spoken speed/sped spend/spent spin/spun spit/spat split/split spread/spread
    spring/sprang,sprung stand/stood steal/stole,stolen stick/stuck sting/stung stink/stank,stunk
    stride/strode strike/struck string/strung swear/swore,sworn sweep/swept swim/swam,swum swing/swung
    take/took,taken teach/taught tear/tore,torn tell/told think/thought throw/threw,thrown thrust/thrust
    tread/trod,trodden undergo/underwent,undergone understand/understood undertake/undertook,undertaken
    undo/undid,undone unwind/unwound uphold/upheld upset/upset wake/woke,woken wear/wore,worn weep/wept
    win/won withdraw/withdrew,withdrawn withhold/withheld withstand/withstood wring/wrung write/wrote,written
"""
NOUNS = """
    aircraft/aircraft alga/algae alumnus/alumni analysis/analyses axis/axes bacterium/bacteria basis/bases
    businessman/businessmen calf/calves chairman/chairmen child/children corpus/corpora crisis/crises
    criterion/criteria datum/data deer/deer diagnosis/diagnoses elf/elves fireman/firemen fisherman/fishermen
    foot/feet fungus/fungi gentleman/gentlemen genus/genera goose/geese grandchild/grandchildren half/halves
    housewife/housewives hypothesis/hypotheses knife/knives larva/larvae leaf/leaves life/lives loaf/loaves
    locus/loci louse/lice man/men matrix/matrices moose/moose mouse/mice nucleus/nuclei oasis/oases
    offspring/offspring ox/oxen parenthesis/parentheses phenomenon/phenomena policeman/policemen
    postman/postmen radius/radii salesman/salesmen scarf/scarves self/selves series/series sheep/sheep
    shelf/shelves snowman/snowmen species/species stimulus/stimuli stratum/strata thesis/theses thief/thieves
    tooth/teeth vertex/vertices wife/wives wolf/wolves woman/women
"""
COMPARATIVES = "bad/worse far/farther,further good/better"
SUPERLATIVES = "bad/worst far/farthest,furthest good/best"

_DOUBLES = re.compile(r"[^aeiou][aeiou][bdgmnpt]$")
_Y = re.compile(r"[^aeiou]y$")


def _with_ending(stem: str, ending: str) -> list[str]:
    """By the rule, and by the rule without its changes of spelling."""
    if ending == "s":
        return [stem + ("es" if stem.endswith(("s", "x")) else "s")]
    forms = [stem.removesuffix("e") + ending]
    if _DOUBLES.search(stem):
        forms.append(stem + stem[-1] + ending)
    return [*forms, stem[:-1] + "i" + ending] if _Y.search(stem) else forms


@functools.cache
def regularised() -> dict[str, tuple[str, ...]]:
    """The right forms for each stem with a regular ending (teached), and each form with one more (feets)."""
    made: dict[str, tuple[str, ...]] = {}
    for table, ending in ((VERBS, "ed"), (NOUNS, "s"), (COMPARATIVES, "er"), (SUPERLATIVES, "est")):
        for row in table.split():
            stem, *forms = re.split("[/,]", row)
            # A short form with an ending is more often a slip in another word: wond, sated.
            for form in (form for form in forms if len(form) > 3):
                made |= dict.fromkeys(_with_ending(form, ending), (form,))
            made |= dict.fromkeys(_with_ending(stem, ending), tuple(forms))
    return made
