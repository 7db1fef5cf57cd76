"""Slurs and obscenities, which are never offered, and words that wound when they are offered wrongly.

The English list starts from the NOSUGGEST entries of SCOWL's Hunspell dictionary. The additions, and the
other lists, are model-labelled. A word whose main sense is innocent (ass, chink, cock, dyke, prick; Schwanz;
새끼) is left out of the first kind, and so are medical terms and mild oaths.

`python -m lexicons.offensive` writes data/en.wounding.txt.
"""

from pathlib import Path

# Each group is a stem, then its endings. An empty ending stands for the stem itself.
ENGLISH = """
    arse/,s,d arsehole/,s asshat/,s asshole/,s asswipe/,s batshit/ bitch/,es,ed,ing,y,ier,iest,ily,iness
    blowjob/,s bollock/s,ing,ings bullshit/,s,ted,ter,ters,ting chickenshit/,s Chinam/an,en clit/,s
    clusterfuck/,s cocksuck/er,ers,ing coolie/,s coon/,s  cunt/,s dago/,s,es dark/ie,ies,y dick/,s
    dickhead/,s dipshit/,s douchebag/,s dumbass/,es fag/,s faggot/,s fuck/,s,ed,er,ers,ing fuckhead/,s
    fuckwit/,s golliwog/,s gook/,s handjob/,s homos/ honk/y,ie,ies horseshit/ Jap/,s jism/ jizz/ kike/,s
    kraut/,s lezz/y,ie,ies milf/,s motherfuck/er,ers,ing mulatto/,s,es Negress/,es nigga/,s,z nigger/,s
    octoroon/,s pickaninn/y,ies piss/,es,ed,er,ers,ing Polack/,s poofter/,s puss/y,ies quadroon/,s raghead/,s
    redskin/,s retard/,s,ed shemale/,s shit/,s,e,ted,ting,ty,tier,tiest shitfaced/ shithead/,s shithole/,s
    shitload/,s shitstorm/,s slut/,s,ty,tier,tiest,tish sonofabitch/ sonsofbitches/ spic/,s squaw/,s
    tit/s,ty,ties towelhead/,s trann/y,ies twat/,s wank/,s,ed,er,ers,ing wetback/,s whitey/,s
    whor/e,es,ed,ing,ish,eish whorehouse/,s wog/,s wop/,s yid/,s
"""

# These are offered only when they are very close to what was typed.
ENGLISH_WOUNDING = """
    anal/ anus/,es ass/,es bastard/,s bimbo/,s boner/,s boob/,s,y,ies brothel/,s bugger/,s,ed,y butthole/,s
    chink/,s clitoris/ cock/,s condom/,s crap/,s,ped,py cretin/,s crippl/e,es,ed cum/,s,ming dildo/,s dyke/,s
    ejaculat/e,es,ed,ion erotic/,a fart/,s,ed,ing fatso/,s fatt/y,ies genital/,s,ia gimp/,s gyp/,s,ped,sy,sies
    harlot/,s Hitler/ homo/ hooker/,s horny/ huss/y,ies idiot/,s,ic imbecile/,s incest/,uous lynch/,ed,ing
    masturbat/e,es,ed,ing,ion midget/,s molest/,s,ed,er,ers,ing mongoloid/,s moron/,s,ic Nazi/,s,sm
    Negro/,es,id,ids niggard/,s,ly nipple/,s nymph/o,os,omaniac orgasm/,s org/y,ies paedophil/e,es,ia
    pedophil/e,es,ia penis/,es pervert/,s,ed pimp/,s porn/,o,ography prick/,s prostitut/e,es,ion pub/es,ic
    queer/,s rap/e,es,ed,ing,ist,ists rect/al,um retard/ation scrotum/ scum/,bag,bags semen/ siss/y,ies
    skank/,s,y sodom/y,ite,ites,ize spastic/,s sperm/,s testicle/,s turd/,s vagina/,s,l vulva/,s
"""

ADJECTIVE = ",e,em,en,er,es"
VERB = "e,en,st,t,te,ten,test,tet,end"
GERMAN = f"""
    arsch/,es,s ärsche/,n arschficker/,n,s arschgeige/,n arschkriecher/,n,s,in,innen arschloch/,s,es
    arschlöcher/,n beschissen/{ADJECTIVE} beschissener/{ADJECTIVE} beschissenst/{ADJECTIVE} drecksau/
    fick/,s,{VERB} fickend/{ADJECTIVE} ungefickt/{ADJECTIVE} klugscheißer/,n,s,in,innen
    scheißend/{ADJECTIVE} negerkind/,er,ern negerstämme/,n negerkirche/ negersängerin/ ficker/,n,s,in,innen
    fotze/,n gefickt/{ADJECTIVE} geschissen/ gevögelt/ hure/,n hurensohn/,s,es hurensöhne/,n itaker/,n,s
    judensau/ kack/e,en,t kanake/,n kanacke/,n möse/,n mohrenkopf/,s,es mohrenköpfe/,n mulatt/e,en,in,innen
    neger/,n,s,in,innen,lein,leins negerkuss/,es negerküsse/,n nigger/,n,s nutte/,n pimmel/,n,s
    piss/e,en,t,te,ten,er polacke/,n scheiß/,e,en,t,end,er,ern scheißdreck/,s scheißegal/ scheißhaus/
    scheißkerl/,s,e,en schlampe/,n schlitzauge/,n schwanzlutscher/,n,s schwuchtel/,n spast/,i,is,en titte/,n
    untermensch/,en verarsch/{VERB},ung verfickt/{ADJECTIVE} verpiss/,e,en,t wichser/,n,s
    zigeuner/,n,s,in,innen
"""

KOREAN = """
    개/년,놈,새끼,자식,좆,지랄,씹 걸레년/ 검둥이/ 깜둥이/ 김치녀/ 니미/,랄,럴 되놈/ 떼놈/
    똥개새끼/ 미친/년,놈,새끼 병신/,새끼 빠구리/ 쌍/년,놈 썅/,년,놈 씨/발,발년,발놈,팔,부랄
    씹/년,놈,새끼,창,하다,할 양놈/ 왜놈/ 자지/ 조센징/ 존나/ 좆/,같다,나,밥 지랄/,하다,병
    짱깨/ 짱꼴라/ 쪽/바리,발이 호로/새끼,자식 화냥년/ 후레자식/
"""


def _forms(groups: str) -> set[str]:
    split = (group.split("/") for group in groups.split())
    return {stem + ending for stem, endings in split for ending in endings.split(",")}


def english() -> set[str]:
    return _forms(ENGLISH)


def german() -> set[str]:
    forms = _forms(GERMAN)
    return forms | {form.replace("ß", "ss") for form in forms}


def korean() -> set[str]:
    return _forms(KOREAN)


def main() -> None:
    words = {form.lower() + ending for form in _forms(ENGLISH_WOUNDING) for ending in ("", "'s")}
    (Path(__file__).parent / "data" / "en.wounding.txt").write_text("\n".join([*sorted(words), ""]), "utf-8")


if __name__ == "__main__":
    main()
