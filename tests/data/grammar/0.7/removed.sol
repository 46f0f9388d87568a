// What 0.8 took away.
pragma solidity ^0.7.0;
pragma experimental ABIEncoderV2;

contract Removed {
    enum Level { Low }
    byte[] marks;
    uint error;

    function conversions(int8 small, address who, bytes20 raw) public view {
        (uint(-1), uint8(300), address(-1), uint(small), uint(who), address(uint(1)), int160(raw));
        (Level(small), int8(Level.Low), Removed(0), uint(address(this)), byte(0), bytes1(small));
        address payable to = address(0);
        to = tx.origin;
        to = address(raw);
    }

    function powers(uint a, uint8 b) public pure returns (uint) { return a ** b ** 2 + 2 ** 3 ** 2; }
    function escapes() public pure returns (string memory) { return "\b\f\v"; }
    function paid() public payable { this.paid{gas: 1}{value: 2}(); }
    function names(uint this, uint super, uint _) public pure returns (uint) { return this + super + _; }

    function logs() public {
        log0("a");
        log2("a", "b", "c");
        log3("a", "b", "c", "d");
        log4("a", "b", "c", "d", "e");
    }

    function yul() public view returns (uint x) {
        assembly {
            let basefee := difficulty()
            function mcopy(tload) -> prevrandao { prevrandao := tload }
            x := mcopy(basefee)
        }
    }
}
