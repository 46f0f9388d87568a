pragma solidity 0.8.30;

contract Base {
    uint n;
    function act() public virtual {}
}

contract Capped is Base {
    function act() public virtual override {
        require(n < 10);
        super.act();
    }
}

contract Counting is Base {
    function act() public virtual override {
        n++;
    }
}

contract Skips is Capped, Counting { //~ medium
    function act() public override(Capped, Counting) {
        super.act();
    }
}

// The check is listed last, and passes the call on.
contract Keeps is Counting, Capped {
    function act() public override(Counting, Capped) {
        super.act();
    }
}

contract First {
    uint a;

    constructor(uint value) {
        a = value;
    }
}

contract Second {
    uint b;

    constructor(uint value) {
        b = value;
    }
}

contract Swapped is First, Second {
    constructor() Second(2) First(1) {} //~ low
}

// The calls are written in the order in which they run.
contract InOrder is First, Second {
    constructor() First(1) Second(2) {}
}
