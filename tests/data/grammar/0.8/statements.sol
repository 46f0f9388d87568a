// Every form of statement.
pragma solidity ^0.8.4;

library Faults { error Plain(); error Full(uint code, string why); event Seen(uint); }

contract Statements {
    struct Item { uint n; }
    mapping(uint => Item) items;
    Item[2][] rows;
    event Noted(uint a, uint indexed b);
    event Noted(string);

    function nothing() public {}
    function pair() public pure returns (uint, string memory) {}
    function passOn() public { return nothing(); }
    function passPair() public pure returns (uint, string memory) { return pair(); }
    function early() public pure { return; {} }

    function declarations(uint[] calldata given) external view {
        uint plain;
        address payable to;
        uint[2 + 1][] memory nested;
        Statements.Item[2][] storage qualified = rows;
        Item[2] storage row = rows[0];
        mapping(uint => Item) storage map = items;
        function(uint) external returns (uint)[] memory hooks;
        uint[] calldata late;
        late = given;
        { uint plain = plain + 1; { bool plain; plain; } }
        (to, nested, qualified, row, map, hooks);
    }

    function branches(uint x) public pure returns (uint) {
        if (x == 0) if (x == 1) return 1; else return 2;
        if (x == 3) {} else if (x == 4) {} else {}
        return x;
    }

    function loops(uint x) public pure {
        for (;;) { break; }
        for (x = 0; ; ) break;
        for (; x < 1; ) x++;
        for (; ; x++) if (x > 1) break; else continue;
        for ((uint i, uint j) = (0, 9); i < j; (i, j) = (i + 1, j - 1)) {}
        for (uint i; i < 2; ) { unchecked { ++i; continue; } }
        while (x > 0) while (x > 1) x--;
        do x++; while (x < 3);
        do do continue; while (false); while (false);
        while (true) assembly { stop() }
    }

    function tries() public returns (uint) {
        try this.nothing() {} catch {}
        try this.nothing{gas: 1}() { return 1; } catch Error(string memory) {}
        try this.pair() returns (uint n, string memory) {
            try this.nothing() { n++; } catch (bytes memory n) { n; }
        } catch (bytes memory low) {
            return low.length;
        } catch Panic(uint) {
            revert();
        } catch Error(string memory why) {
            revert(why);
        }
        for (;;) try this.nothing() { break; } catch { continue; }
        return 0;
    }

    function signals(uint x) public {
        emit Noted(1, 2);
        emit Noted({b: 1, a: 2});
        emit Statements.Noted("text");
        emit Faults.Seen(x);
        if (x == 0) revert Faults.Plain();
        if (x == 1) revert Faults.Full({why: "", code: 1});
        if (x == 2) revert("why");
        require(x > 3);
        require(x > 4, "why");
        assert(x > 5);
    }
}
