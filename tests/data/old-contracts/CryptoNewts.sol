pragma solidity ^0.4.23;

contract CryptoNewts {
    struct Newt { address keeper; uint8 rarity; }
    Newt[] public newts;
    address public ceo;
    event Hatched(uint id, uint8 rarity);

    constructor() public { ceo = msg.sender; }

    function hatch() external payable {
        require(msg.value == 20 finney);
        bytes32 h = keccak256(abi.encodePacked(blockhash(block.number), msg.sender, newts.length)); // defect: 2C
        uint8 r = uint8(h[0]);
        emit Hatched(newts.push(Newt(msg.sender, r)) - 1, r);
    }

    // legendary newts are bought back
    function sellLegend(uint id) external {
        require(newts[id].keeper == msg.sender && newts[id].rarity > 250);
        newts[id].keeper = ceo;
        msg.sender.transfer(0.5 ether);
    }

    function releaseAll() external {
        for (uint i = 0; i < newts.length; i++) { // defect: 4C
            if (newts[i].keeper == msg.sender) newts[i].keeper = ceo;
        }
    }

    function setCEO(address a) external { // defect: 6B
        require(a != address(0));
        ceo = a;
    }

    function profit(uint v) external { require(msg.sender == ceo); ceo.transfer(v); }
}
