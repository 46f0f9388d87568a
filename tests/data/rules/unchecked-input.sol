pragma solidity 0.8.30;

contract Market {
    address owner = msg.sender;
    mapping(address => uint) held;
    uint feeBps;
    uint rebateBps;
    uint lot = 1;

    function setFee(uint bps) external {
        require(msg.sender == owner);
        feeBps = bps; //~ low
    }

    function setLot(uint size) external {
        require(msg.sender == owner);
        lot = size; //~ low
    }

    // The rate has a bound.
    function setRebate(uint bps) external {
        require(msg.sender == owner);
        require(bps <= 500);
        rebateBps = bps;
    }

    // The lengths are compared.
    function grant(address[] calldata to, uint[] calldata n) external {
        require(msg.sender == owner);
        require(to.length == n.length);
        for (uint i; i < to.length; i++) held[to[i]] = n[i];
    }

    function quote(uint n) external view returns (uint, uint, uint) {
        return (n * feeBps / 10000, n * rebateBps / 10000, n / lot);
    }
}
